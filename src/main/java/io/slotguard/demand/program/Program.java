package io.slotguard.demand.program;

import com.fasterxml.jackson.databind.JsonNode;
import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.Keys;
import io.slotguard.demand.config.Note;
import io.slotguard.demand.config.Notes;
import io.slotguard.demand.config.Setting;
import io.slotguard.demand.config.Unknown;
import io.slotguard.demand.job.Parallelism.Layer;
import io.slotguard.demand.job.Parallelism.SetBy;
import io.slotguard.manifest.Documents;
import io.slotguard.manifest.Field;
import io.slotguard.manifest.SyntaxException;
import io.slotguard.manifest.Text;
import io.slotguard.manifest.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The code that a job runs, as far as its manifest shows it: SQL, Beam, Flink CDC or any other. */
public final class Program {
  private static final Pattern WIDTH = Pattern.compile("[1-9]\\d{0,8}");
  private static final Pattern OPTION = Pattern.compile("([\\w.-]++)[= ]([1-9]\\d{0,8})");
  private static final Pattern SQL_RUNNER =
      Pattern.compile("(?i)(?<![a-z])(flink)?sql[-_.]?(runner|client|submit|driver|executor)");
  private static final Pattern WIDTH_OPTION =
      Pattern.compile("(?i)(?=[\\w.-]{1,80}+\\z).*parallelism.*");
  static final Comparator<Layer> BY_WIDTH = Comparator.comparingLong(Layer::value);
  private static final String BEAM_RUNNER = "FlinkRunner";
  private static final String CDC_JAR = "flink-cdc-dist";

  private final Value job;
  private final List<Passage> arguments;
  private final MainProcess process;
  private final Map<String, Layer> options;
  private final List<Layer> variables = new ArrayList<>();
  private final List<Passage> scripts = new ArrayList<>();

  public Program(Value spec, Map<String, Map<String, String>> configMaps) {

    this.job = MainProcess.child(spec, "job");
    this.arguments =
        MainProcess.items(job, "args").stream()
            .map(argument -> new Passage(argument.node().asText(""), argument.field(), ""))
            .toList();
    this.process = new MainProcess(spec, configMaps);
    this.options = options(arguments);
    for (Map.Entry<String, Passage> variable : process.variables().entrySet()) {
      Passage value = variable.getValue();
      if (namesWidth(variable.getKey()) && isWidth(value.text())) {
        variables.add(value.level(SetBy.PROGRAM, variable.getKey(), 0, value.text().length()));
      }
    }
    for (Passage argument : arguments) {
      if (SqlScript.isSql(argument.text())) {
        scripts.add(argument);
      } else if (namesScript(argument)) {
        Optional.ofNullable(process.file(argument)).ifPresent(scripts::add);
      }
    }
  }

  /** Whether a name is one that people give to a job's parallelism. */
  public static boolean namesWidth(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.contains("parallelism") && !lower.contains("max");
  }

  /**
   * What may stand for a text that could be secret: the part that decides a job's width, and a mark
   * for the rest.
   *
   * @param label the argument before it, or the name of its variable
   */
  public static String standIn(String text, String label, String mark) {
    Matcher option = OPTION.matcher(text);
    String name = option.matches() ? option.group(1) : text;
    if (WIDTH_OPTION.matcher(isWidth(text) ? label : name).matches()) {
      return text;
    }
    if (SqlScript.isSql(text)) {
      return new SqlScript(List.of(new Passage(text, Field.ROOT, ""))).skeleton(mark);
    }
    if (text.toLowerCase(Locale.ROOT).endsWith(".sql")) {
      return mark + ".sql";
    }
    if (text.endsWith(BEAM_RUNNER)) {
      return mark + " " + BEAM_RUNNER;
    }
    return (text.contains(CDC_JAR) ? CDC_JAR + " " : namesSqlRunner(text) ? "sql-runner " : "")
        + mark;
  }

  static boolean isWidth(String text) {
    return WIDTH.matcher(text).matches();
  }

  /** Whether its width comes from a file that may have changed since it ran. */
  public boolean readsConfigMap() {
    return (isCdc() && pipelineWidth() != null)
        || scripts.stream()
            .anyMatch(
                script -> !script.configMap().isEmpty() && script.text().contains("parallelism"));
  }

  public boolean aggregatesWindows() {
    return scripts.stream().anyMatch(SqlScript::aggregatesWindows);
  }

  public Width width(FlinkConfig config, Notes notes) {
    if (isCdc()) {
      Layer stated = pipelineWidth();
      Layer least = new Layer(SetBy.PROGRAM, 1, "Flink CDC's default", job.field(), null);
      return stated == null ? Width.possible(least, Unknown.PIPELINE_FILE) : Width.certain(stated);
    }
    if (arguments.stream().anyMatch(argument -> argument.text().endsWith(BEAM_RUNNER))) {
      Layer most = options.getOrDefault("--maxParallelism", options.get("--max_parallelism"));
      List<Setting> settings =
          Stream.ofNullable(most)
              .map(max -> Setting.inManifest(Keys.MAX_PARALLELISM, "" + max.value(), max.field()))
              .toList();
      return new Width(options.get("--parallelism"), null, settings);
    }
    long submitted = job.node().path("parallelism").asLong();
    Setting table = config.get(Keys.TABLE_PARALLELISM);
    Layer ofTable =
        table == null || !isWidth(table.value().strip())
            ? null
            : Layer.of(SetBy.TABLE, Long.parseLong(table.value().strip()), table);
    if (isSql()) {
      return new SqlScript(scripts).width(ofTable, submitted, config, notes);
    }
    if (ofTable != null) {
      return Width.possible(ofTable, Unknown.TABLE_JOB);
    }
    // A wider one is only a guess, and is not counted. A narrower one takes the proof from a
    // denial.
    Layer own = options.get("--parallelism");
    return own != null && own.value() < submitted
        ? Width.possible(own, Unknown.OWN_SETTING.about(own.origin()))
        : Width.certain(null);
  }

  /** Warnings of what may make the job wider than so many slots, and proves nothing. */
  public List<Note> guesses(long slots) {
    if (isCdc() && pipelineWidth() == null) {
      String message = Unknown.PIPELINE_FILE.what() + "; " + Unknown.PIPELINE_FILE.remedy();
      return List.of(new Note(Note.Kind.UNKNOWN, job.field().child("args"), message, 0));
    }
    Stream<Layer> named =
        options.entrySet().stream()
            .filter(option -> namesWidth(option.getKey()))
            .map(Map.Entry::getValue);
    Layer widest = Stream.concat(named, variables.stream()).max(BY_WIDTH).orElse(null);
    if (widest == null || widest.value() <= slots) {
      return List.of();
    }
    String message =
        "%s, is %d and looks like a parallelism, but the job was sized at %s; if its code uses that value, %s"
            .formatted(
                widest.origin(),
                widest.value(),
                Text.count(slots, "slot"),
                Unknown.OWN_SETTING.remedy());
    return List.of(new Note(Note.Kind.UNKNOWN, widest.field(), message, 0));
  }

  private boolean isCdc() {
    return MainProcess.text(job, "entryClass").contains(".cdc.cli.")
        || MainProcess.text(job, "jarURI").contains(CDC_JAR);
  }

  private boolean isSql() {
    return !scripts.isEmpty()
        || arguments.stream().anyMatch(Program::namesScript)
        || namesSqlRunner(
            MainProcess.text(job, "jarURI") + " " + MainProcess.text(job, "entryClass"));
  }

  private static boolean namesSqlRunner(String text) {
    return text.toLowerCase(Locale.ROOT).contains("sql") && SQL_RUNNER.matcher(text).find();
  }

  private static boolean namesScript(Passage argument) {
    return argument.text().regionMatches(true, argument.text().length() - 4, ".sql", 0, 4);
  }

  /** The width in Flink CDC's pipeline file, or null where that cannot be read. */
  private @Nullable Layer pipelineWidth() {
    for (Passage argument : arguments) {
      Passage file = process.file(argument);
      try {
        JsonNode definition = file == null ? null : Documents.parseEmbedded(file.text()).json();
        if (file != null && definition != null && definition.has("source")) {
          String width = definition.path("pipeline").path("parallelism").asText("1");
          return isWidth(width)
              ? file.level(SetBy.PROGRAM, Keys.CDC_PARALLELISM, width, null)
              : null;
        }
      } catch (SyntaxException unreadable) {
        return null;
      }
    }
    return null;
  }

  /**
   * The options that give a width, as {@code name=8}, {@code name 8} or two arguments. The last of
   * a name counts.
   */
  private static Map<String, Layer> options(List<Passage> arguments) {
    Map<String, Layer> options = new TreeMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      Passage argument = arguments.get(i);
      Matcher joined = OPTION.matcher(argument.text());
      String before = i == 0 ? "" : arguments.get(i - 1).text();
      if (joined.matches()) {
        String name = joined.group(1);
        options.put(name, argument.level(SetBy.PROGRAM, name, joined.start(2), joined.end(2)));
      } else if (isWidth(argument.text()) && before.matches("-[\\w.-]++")) {
        options.put(before, argument.level(SetBy.PROGRAM, before, 0, argument.text().length()));
      }
    }
    return options;
  }
}

package io.slotguard.demand.program;

import static java.util.Objects.requireNonNull;

import io.slotguard.demand.config.CapacityKeys;
import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.Keys;
import io.slotguard.demand.config.Notes;
import io.slotguard.demand.config.Setting;
import io.slotguard.demand.config.Unknown;
import io.slotguard.demand.job.Parallelism.Layer;
import io.slotguard.demand.job.Parallelism.SetBy;
import io.slotguard.demand.job.Scheduler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a SQL script sets before it starts its first job. */
final class SqlScript {
  private static final Pattern SET =
      Pattern.compile("(?i)\\s*+SET\\s++'?([\\w.-]++)'?\\s*+=\\s*+'?([\\w-]++)'?\\s*+");
  private static final Pattern RESET = Pattern.compile("(?i)\\s*+RESET\\s*+'?([\\w.-]*+)'?\\s*+");
  private static final Pattern STARTS_JOB = Pattern.compile("(?i)\\s*+(INSERT|EXECUTE|BEGIN)\\s");
  private static final Pattern LOOKS_LIKE_SQL =
      Pattern.compile(
          "(?i)\\bINSERT\\s++(INTO|OVERWRITE)\\s|\\bCREATE\\s++(TEMPORARY\\s++)?TABLE\\s|(^|;)\\s*+SET\\s++'?[\\w.-]++'?\\s*+=");
  private static final Pattern TABLE_OPTION =
      Pattern.compile("'((?:sink|scan)\\.parallelism)'\\s*+=\\s*+'([1-9]\\d{0,8})'");

  private static final Pattern WINDOW =
      Pattern.compile("(?i)\\b(TUMBLE|HOP|CUMULATE)\\s*+\\(\\s*+(DATA\\s*+=>\\s*+)?TABLE\\b");
  private static final Pattern GROUPED = Pattern.compile("(?i)\\bGROUP\\s++BY\\b");

  /** A value, and where it stands. */
  private record Assignment(Passage passage, int start, int end) {
    String value() {
      return passage.text().substring(start, end);
    }
  }

  private final Map<String, Assignment> assignments = new TreeMap<>();

  /** The widest {@code scan.parallelism} and the widest {@code sink.parallelism} of its tables. */
  private final Map<String, Layer> widestOptions = new TreeMap<>();

  private boolean hasStarted;

  /** Reads parts that run one after another. */
  SqlScript(List<Passage> parts) {

    for (Passage part : parts) {
      List<Integer> ends = new ArrayList<>();
      String code = withoutComments(part.text(), ends);

      int start = 0;
      for (int i = 0; i < ends.size() && !hasStarted; start = ends.get(i++) + 1) {
        hasStarted = STARTS_JOB.matcher(code).region(start, ends.get(i)).lookingAt();
        assign(part, code, start, ends.get(i));
      }
      // On a long script, a plain search is far quicker than the pattern.
      if (code.contains(".parallelism'")) {
        for (Matcher option = TABLE_OPTION.matcher(code); option.find(); ) {
          Layer level = part.level(SetBy.TABLE, option.group(1), option.group(2), null);
          widestOptions.merge(option.group(1), level, BinaryOperator.maxBy(Program.BY_WIDTH));
        }
      }
    }
  }

  static boolean isSql(String text) {
    return text.indexOf(' ') >= 0
        && LOOKS_LIKE_SQL.matcher(text.substring(optionLength(text))).find();
  }

  /**
   * The job's width: the script's settings, over the manifest's.
   *
   * @param configured the manifest's level for SQL
   */
  Width width(@Nullable Layer configured, long submitted, FlinkConfig config, Notes notes) {
    Layer table =
        assignments.containsKey(Keys.TABLE_PARALLELISM)
            ? level(SetBy.TABLE, Keys.TABLE_PARALLELISM)
            : configured;
    Layer level = table == null ? level(SetBy.PROGRAM, Keys.DEFAULT_PARALLELISM) : table;
    List<Setting> settings = new ArrayList<>();
    for (String key : List.of(Keys.RUNTIME_MODE, Keys.MAX_PARALLELISM)) {
      Assignment set = assignments.get(key);
      if (set != null) {
        settings.add(set.passage().setting(key, set.value()));
      }
    }
    if (Scheduler.isAutomatic(config.with(settings))) {
      Setting mode = requireNonNull(config.with(settings).get(Keys.RUNTIME_MODE));
      notes.unknown(
          mode.place(),
          mode.origin()
              + " is AUTOMATIC, which SQL refuses unless its runner chooses a mode; write STREAMING or BATCH");
    }
    long usual = level == null ? submitted : level.value();
    // The job is narrower than usual only if both its ends are.
    Width.Possible widest =
        widestOptions.values().stream()
            .max(Program.BY_WIDTH)
            .filter(option -> option.value() > usual || widestOptions.size() == 2)
            .map(option -> new Width.Possible(option, Unknown.SQL_PLAN))
            .orElse(null);
    return new Width(level, widest, settings);
  }

  /** The level that a {@code SET} of a key gives, if it gives a width. */
  private @Nullable Layer level(SetBy setBy, String key) {
    Assignment set = assignments.get(key);
    return set == null || !Program.isWidth(set.value())
        ? null
        : set.passage().level(setBy, "SET " + key, set.start(), set.end());
  }

  /** A script that gives the same width, with a mark for its one table and nothing else. */
  String skeleton(String mark) {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, Assignment> set : assignments.entrySet()) {
      if (CapacityKeys.isRead(set.getKey())) {
        text.append("SET '" + set.getKey() + "' = '" + set.getValue().value() + "'; ");
      }
    }
    text.append(hasStarted ? "INSERT INTO " : "CREATE TABLE ").append(mark);
    widestOptions.forEach((key, level) -> text.append(" '" + key + "' = '" + level.value() + "'"));
    return text.toString();
  }

  private void assign(Passage part, String code, int start, int end) {
    Matcher set = SET.matcher(code).region(start, end);
    Matcher reset = RESET.matcher(code).region(start, end);
    if (set.matches()) {
      assignments.put(set.group(1), new Assignment(part, set.start(2), set.end(2)));
    } else if (reset.matches() && reset.group(1).isEmpty()) {
      assignments.clear();
    } else if (reset.matches()) {
      assignments.remove(reset.group(1));
    }
  }

  /** The length of an option such as {@code --sql=} before a script, which is no comment. */
  private static int optionLength(String text) {
    int equals = text.indexOf('=');
    return text.startsWith("--") && text.substring(0, Math.max(0, equals)).matches("--[\\w.-]++")
        ? equals + 1
        : 0;
  }

  /** Blanks all comments but hints, and adds to {@code ends} where each statement ends. */
  private static String withoutComments(String text, List<Integer> ends) {
    char[] code = text.toCharArray();
    int first = text.startsWith("\uFEFF") ? 1 : optionLength(text);
    Arrays.fill(code, 0, first, ' ');
    for (int at = first, next; at < code.length; at = next) {
      next = at + 1;
      if (code[at] == ';') {
        ends.add(at);
      } else if (code[at] == '\'' || code[at] == '`') {
        next = after(text, String.valueOf(code[at]), next);
      } else if ((code[at] == '-' && text.startsWith("-", next))
          || (code[at] == '/' && text.startsWith("*", next) && !text.startsWith("*+", next))) {
        next = after(text, code[at] == '-' ? "\n" : "*/", at + 2);
        Arrays.fill(code, at, next, ' ');
      }
    }
    ends.add(code.length);
    return new String(code);
  }

  private static int after(String text, String closing, int from) {
    int found = text.indexOf(closing, from);
    return found < 0 ? text.length() : found + closing.length();
  }

  /** Such a query buffers its rows in managed memory. */
  static boolean aggregatesWindows(Passage script) {
    String code = withoutComments(script.text(), new ArrayList<>());
    return WINDOW.matcher(code).find() && GROUPED.matcher(code).find();
  }
}

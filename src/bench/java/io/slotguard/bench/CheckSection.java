package io.slotguard.bench;

import static io.slotguard.bench.Figures.median;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** The command line, from start to exit. */
final class CheckSection {
  private record Round(double baseline, double one, double many) {}

  private CheckSection() {}

  /** The baseline: a JVM that prints one line of parsed YAML. */
  static final class OneLine {
    public static void main(String[] file) throws IOException {
      System.out.println(new Yaml().<Object>load(Files.readString(Path.of(file[0]))));
    }
  }

  static void run() throws IOException, InterruptedException, URISyntaxException {
    Path one = manifests(1);
    Path many = manifests(10_000);
    Path parser = Path.of(Yaml.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String classPath = Programs.WORK.resolve("classes") + ":" + parser;
    // The launcher makes its class archive on the first run.
    Programs.run("bin/slotguard", "check", one);
    List<Round> rounds = new ArrayList<>();
    for (int i = 0; i < 2 * Bench.SECONDS + 1; i++) {
      rounds.add(
          new Round(
              Programs.milliseconds(
                  Programs.jdk("java"), "-cp", classPath, OneLine.class.getName(), one),
              Programs.milliseconds("bin/slotguard", "check", one),
              Programs.milliseconds("bin/slotguard", "check", many)));
    }
    double single = median(rounds, Round::one);
    Figures.atMost(
        "one manifest / a JVM that parses it", single, median(rounds, Round::baseline), "ms", 2);
    Figures.atMost("10,000 manifests / one", median(rounds, Round::many), single, "ms", 10);
  }

  private static Path manifests(int count) throws IOException {
    DumperOptions blockStyle = new DumperOptions();
    blockStyle.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    return Files.writeString(
        Programs.WORK.resolve("manifests-" + count + ".yaml"),
        new Yaml(blockStyle)
            .dumpAll(
                IntStream.range(0, count)
                    .mapToObj(index -> Job.fitting(index, "team-" + index % 100).manifest())
                    .map(new Yaml()::<Object>load)
                    .iterator()));
  }
}

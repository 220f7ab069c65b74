package io.slotguard.graph;

import io.slotguard.testing.Command;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** What a job's author has: a Flink installation and a jar. */
final class GraphFixtures {
  static final String FLINK_1 = "1.20.5";
  static final String FLINK_2 = "2.3.0";

  private GraphFixtures() {}

  /** Filled by Maven on first use, and kept in the build folder. */
  static Path flinkHome(String version) throws IOException {
    Path home = Path.of("target", "flink-" + version).toAbsolutePath();
    Path complete = home.resolve("complete");
    if (!Files.exists(complete)) {
      Command.of("mvn", "-q", "-B", "-f", "src/test/flink/pom.xml", "-Dflink.version=" + version)
          .with("-DoutputDirectory=" + home.resolve("lib"))
          .run()
          .orFail();
      Files.createFile(complete);
    }
    return home;
  }

  static Path sampleJar(Path folder) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, SampleJob.class.getName());
    Path file = folder.resolve("sample job.jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      for (Class<?> type : List.of(SampleJob.class, SampleJob.Slow.class)) {
        String name = type.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new JarEntry(name));
        try (InputStream bytes = type.getResourceAsStream("/" + name)) {
          bytes.transferTo(jar);
        }
      }
    }
    return file;
  }
}

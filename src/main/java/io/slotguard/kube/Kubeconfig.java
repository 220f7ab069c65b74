package io.slotguard.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.slotguard.manifest.Documents;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.JsonWriter;
import io.slotguard.manifest.SyntaxException;
import io.slotguard.manifest.Text;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kubeconfig as kubectl reads it. The client library does most of that; this adds what it leaves
 * out.
 *
 * @param file null for those in KUBECONFIG, or the usual one
 * @param context null for the current one
 */
public record Kubeconfig(@Nullable String file, @Nullable String context) {
  public static final Kubeconfig USUAL = new Kubeconfig(null, null);

  /** Held, since a logger that nothing refers to forgets its level. */
  private static final Set<Logger> SILENCED = ConcurrentHashMap.newKeySet();

  /** It runs no login plugin. */
  public String namespace() {
    NamedContext chosen = chosenIn(files());
    return requireNonNullElse(
        chosen == null
            ? Config.autoConfigure(null).getNamespace()
            : chosen.getContext().getNamespace(),
        "default");
  }

  public String title() {
    NamedContext chosen = chosenIn(files());
    return chosen == null ? "this pod's cluster" : "context " + chosen.getName();
  }

  /** A command tells each failure in a line, so the client's own log is turned off. */
  KubernetesClient connect() {
    Stream.of("io.fabric8", "io.vertx", "io.netty")
        .map(Logger::getLogger)
        .filter(SILENCED::add)
        .forEach(log -> log.setLevel(Level.OFF));
    List<io.fabric8.kubernetes.api.model.Config> files = files();
    NamedContext chosen = chosenIn(files);
    KubernetesClientBuilder client = new KubernetesClientBuilder();
    if (chosen == null) {
      return client.withConfig(Config.autoConfigure(null)).build();
    }
    try {
      AuthInfo user = new AuthInfo();
      for (int i = files.size() - 1; i >= 0; i--) {
        for (NamedAuthInfo each : files.get(i).getUsers()) {
          user =
              each.getName().equals(chosen.getContext().getUser()) && each.getUser() != null
                  ? each.getUser()
                  : user;
        }
      }
      logIn(user, homeOf(user, files));
      Config config = Config.empty();
      KubeConfigUtils.merge(
          config, chosen.getName(), files.toArray(io.fabric8.kubernetes.api.model.Config[]::new));
      impersonate(user, config);
      String serverName =
          files.stream()
              .flatMap(each -> each.getClusters().stream())
              .filter(each -> each.getName().equals(chosen.getContext().getCluster()))
              .findFirst()
              .map(NamedCluster::getCluster)
              .orElseThrow(
                  () -> new InputException("the kubeconfig's context names no cluster of its own"))
              .getTlsServerName();
      if (serverName != null) {
        // Called by that name, the server's address shows the certificate that is to be checked.
        URI server = URI.create(config.getMasterUrl());
        VertxOptions options = new VertxOptions().setUseDaemonThread(true);
        options
            .getAddressResolverOptions()
            .setHostsValue(
                Buffer.buffer(
                    InetAddress.getByName(server.getHost()).getHostAddress() + " " + serverName));
        config.setMasterUrl(
            config
                .getMasterUrl()
                .replaceFirst(
                    Pattern.quote(server.getHost()), Matcher.quoteReplacement(serverName)));
        client.withHttpClientFactory(new VertxHttpClientFactory(Vertx.vertx(options)));
      }
      return client.withConfig(config).build();
    } catch (IOException | InterruptedException | SyntaxException failure) {
      throw new InputException("cannot use the kubeconfig: " + InputException.describe(failure));
    }
  }

  private List<File> paths() {
    if (file != null && !new File(file).isFile()) {
      throw new InputException("--kubeconfig " + file + ": no such file");
    }
    return (file == null ? Config.getKubeconfigFilenames() : List.of(file))
        .stream().map(File::new).filter(each -> each.length() > 0).toList();
  }

  private List<io.fabric8.kubernetes.api.model.Config> files() {
    try {
      return paths().stream().map(KubeConfigUtils::parseConfig).toList();
    } catch (InputException missing) {
      throw missing;
    } catch (RuntimeException failure) {
      // The parser's message would quote the file.
      throw new InputException("cannot read the kubeconfig: `kubectl config view` says why");
    }
  }

  private Path homeOf(AuthInfo user, List<io.fabric8.kubernetes.api.model.Config> files) {
    int index =
        IntStream.range(0, files.size())
            .filter(
                i -> files.get(i).getUsers().stream().anyMatch(each -> user.equals(each.getUser())))
            .findFirst()
            .orElse(0);
    return paths().get(index).getAbsoluteFile().toPath().resolve("..").normalize();
  }

  /**
   * Null in a pod with no kubeconfig. Elsewhere it refuses: the client would try a default address.
   */
  private @Nullable NamedContext chosenIn(List<io.fabric8.kubernetes.api.model.Config> files) {
    String name =
        context != null
            ? context
            : files.stream()
                .map(each -> requireNonNullElse(each.getCurrentContext(), ""))
                .filter(each -> !each.isEmpty())
                .findFirst()
                .orElse("");
    NamedContext chosen =
        files.stream()
            .flatMap(each -> each.getContexts().stream())
            .filter(each -> name.equals(each.getName()))
            .findFirst()
            .orElse(null);
    if (chosen == null && (context != null || !Clients.inPod())) {
      throw new InputException(
          context != null
              ? "the kubeconfig has no context " + Text.quoted(context)
              : "no cluster to watch: there is no kubeconfig with a current context, and this is not a pod. Set KUBECONFIG, or give --cluster FILE");
    }
    return chosen;
  }

  /** The library would hide a plugin's prompt, and ignores a token file. */
  @SuppressWarnings("SystemConsoleNull") // On Java 17 there is no other test for a terminal.
  private static void logIn(AuthInfo user, Path home) throws IOException, InterruptedException {
    ExecConfig plugin = user.getExec();
    if (user.getTokenFile() != null) {
      user.setToken(Files.readString(home.resolve(user.getTokenFile())).strip());
    }
    user.setExec(null);
    if (plugin == null || user.getToken() != null) {
      return;
    }
    String program =
        plugin.getCommand().contains("/")
            ? home.resolve(plugin.getCommand()).toString()
            : plugin.getCommand();
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of(program), plugin.getArgs().stream()).toList())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    boolean isInteractive =
        System.console() != null && !"Never".equals(plugin.getInteractiveMode());
    ObjectNode request =
        JsonNodeFactory.instance
            .objectNode()
            .put("apiVersion", plugin.getApiVersion())
            .put("kind", "ExecCredential");
    request.putObject("spec").put("interactive", isInteractive);
    plugin
        .getEnv()
        .forEach(variable -> builder.environment().put(variable.getName(), variable.getValue()));
    builder.environment().put("KUBERNETES_EXEC_INFO", JsonWriter.compact(request));
    Process process =
        builder
            .redirectInput(
                isInteractive
                    ? ProcessBuilder.Redirect.INHERIT
                    : ProcessBuilder.Redirect.from(new File("/dev/null")))
            .start();
    byte[] answer = process.getInputStream().readAllBytes();
    if (process.waitFor() != 0) {
      throw new InputException(
          "the kubeconfig's login plugin " + Text.quoted(plugin.getCommand()) + " failed");
    }
    JsonNode status = Documents.parseJson(answer).path("status");
    user.setToken(status.path("token").textValue());
    if (status.has("clientKeyData")) {
      user.setClientCertificateData(
          Base64.getEncoder()
              .encodeToString(status.path("clientCertificateData").asText().getBytes(UTF_8)));
      user.setClientKeyData(
          Base64.getEncoder()
              .encodeToString(status.path("clientKeyData").asText().getBytes(UTF_8)));
    }
  }

  private static void impersonate(AuthInfo user, Config config) {
    config.setImpersonateUsername(user.getAs());
    config.setImpersonateGroups(user.getAsGroups().toArray(String[]::new));
    config.setImpersonateExtras(user.getAsUserExtra());
    if (user.getAsUid() != null) {
      config.setCustomHeaders(Map.of("Impersonate-Uid", user.getAsUid()));
    }
  }
}

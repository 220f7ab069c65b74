package io.slotguard.pod;

import io.slotguard.manifest.Value;
import java.util.ArrayList;
import java.util.List;

/** A port that a pod takes on its node. */
public record HostPort(String address, String protocol, int port) {
  private static final String EVERY_ADDRESS = "0.0.0.0";

  /** On the host's network, every declared port is a host port. */
  static List<HostPort> readAll(Value spec, boolean hostNetwork) {
    List<Value> running = spec.get("initContainers").items();
    running.removeIf(container -> !Container.keepsRunning(container));
    running.addAll(spec.get("containers").items());
    List<HostPort> ports = new ArrayList<>();
    running.forEach(
        container -> ports.addAll(container.get("ports").items(port -> read(port, hostNetwork))));
    ports.removeIf(each -> each.port <= 0);
    return List.copyOf(ports);
  }

  private static HostPort read(Value port, boolean hostNetwork) {
    int number = port.get("hostPort").node().asInt();
    String address = port.get("hostIP").text();
    String protocol = port.get("protocol").text();
    return new HostPort(
        address.isEmpty() ? EVERY_ADDRESS : address,
        protocol.isEmpty() ? "TCP" : protocol,
        number == 0 && hostNetwork ? port.get("containerPort").node().asInt() : number);
  }

  boolean clashesWith(HostPort other) {
    return port == other.port
        && protocol.equals(other.protocol)
        && (address.equals(other.address)
            || address.equals(EVERY_ADDRESS)
            || other.address.equals(EVERY_ADDRESS));
  }
}

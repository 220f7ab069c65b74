package io.slotguard.admission;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import io.slotguard.kube.Clients;
import jakarta.inject.Singleton;

/** Gives the client that Quarkus makes the limits of {@link Clients#connect}. */
@Singleton
public class ClientLimits implements KubernetesClientObjectMapperCustomizer {
  @Override
  public void customize(ObjectMapper mapper) {
    Clients.readAnythingStored(mapper);
  }
}

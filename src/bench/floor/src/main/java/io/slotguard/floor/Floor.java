package io.slotguard.floor;

import io.smallrye.common.annotation.NonBlocking;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

/** The least that a webhook on Quarkus can do: take the body, and answer "allowed". */
@Path("/validate")
public class Floor {
  @POST
  @NonBlocking
  @Produces("application/json")
  public String validate(byte[] body) {
    return "{\"apiVersion\":\"admission.k8s.io/v1\",\"kind\":\"AdmissionReview\",\"response\":{\"allowed\":true}}";
  }
}

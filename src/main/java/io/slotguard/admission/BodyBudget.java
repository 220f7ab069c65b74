package io.slotguard.admission;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.slotguard.kube.Clients;
import io.slotguard.manifest.InputLimits;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.Semaphore;

/**
 * Bounds the memory that requests' bodies hold, before any of them is read. Large and small ones
 * draw on separate budgets, and a client that sends too slowly loses its share.
 */
@Singleton
public class BodyBudget {
  private static final int LARGEST_SMALL = 256 << 10;
  private static final int BYTES_OF_EACH = 32 << 20;
  private static final long SENDING_MILLIS = 5_000;
  private static final int REQUEST_TIMEOUT = 408;

  /** After Quarkus has refused what is past the size limit. */
  private static final int PRIORITY = 1;

  private final Semaphore small = new Semaphore(BYTES_OF_EACH);
  private final Semaphore large = new Semaphore(BYTES_OF_EACH);

  void install(@Observes Filters filters) {
    filters.register(this::admit, PRIORITY);
  }

  private void admit(RoutingContext context) {
    HttpServerRequest request = context.request();
    String stated = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    int length = stated == null ? InputLimits.OBJECT_BYTES : Math.max(0, Integer.parseInt(stated));
    Semaphore budget = length <= LARGEST_SMALL ? small : large;
    if (!budget.tryAcquire(length)) {
      // Closing now could reset the connection before the client has read the answer.
      request.resume();
      context
          .response()
          .setStatusCode(Clients.TOO_MANY_REQUESTS)
          .putHeader(HttpHeaders.RETRY_AFTER, "1")
          .end("too many reviews are being received\n");
      return;
    }
    long timer = context.vertx().setTimer(SENDING_MILLIS, fired -> cutOffIfStillSending(context));
    context.addEndHandler(
        ended -> {
          context.vertx().cancelTimer(timer);
          budget.release(length);
        });
    context.next();
  }

  private static void cutOffIfStillSending(RoutingContext context) {
    if (!context.request().isEnded() && !context.response().headWritten()) {
      context
          .response()
          .setStatusCode(REQUEST_TIMEOUT)
          .end("the body took more than " + SENDING_MILLIS / 1000 + " s to arrive\n")
          .onComplete(sent -> context.request().connection().close());
    }
  }
}

package io.slotguard.kube;

import io.slotguard.cluster.ClusterView;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.manifest.Document;
import io.slotguard.manifest.FieldException;
import io.slotguard.manifest.Text;
import java.util.function.Consumer;

/** Where listed and watched objects go. */
interface Sink {
  void put(RawObject object);

  void remove(String namespace, String name);

  /**
   * One unreadable object must not stop a watch; it is left out, and {@code complaints} told why.
   */
  static Sink into(ClusterView view, ObjectKind kind, Consumer<String> complaints) {
    return new Sink() {
      @Override
      public void put(RawObject object) {
        try {
          view.put(kind, object.namespace(), Document.of(object.json()));
        } catch (RuntimeException unreadable) {
          String cause =
              unreadable instanceof FieldException
                  ? unreadable.getMessage()
                  : unreadable.getClass().getName();
          complaints.accept(
              Text.printable(
                  "left out "
                      + kind.kind
                      + " "
                      + object.namespace()
                      + "/"
                      + object.getMetadata().getName()
                      + ": "
                      + cause));
        }
      }

      @Override
      public void remove(String namespace, String name) {
        view.remove(kind, namespace, name);
      }
    };
  }
}

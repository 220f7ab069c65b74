package io.slotguard.diagnose;

import java.util.Locale;

/** What went wrong. The ids are public: scripts read them. */
public enum CauseKind {
  NOT_ENOUGH_SLOTS,
  SLOT_REQUEST_TIMEOUT,
  BELOW_ADAPTIVE_MINIMUM,
  SUBTASKS_NOT_PLACED,
  SLOT_MANAGER_CAP,
  QUOTA_EXCEEDED,
  QUOTA_UNSTATED,
  LIMIT_RANGE,
  POD_REFUSED,
  POD_UNSCHEDULABLE;

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

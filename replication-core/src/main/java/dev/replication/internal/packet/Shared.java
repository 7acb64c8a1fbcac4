package dev.replication.internal.packet;

/** Memory that any number of connections may hold, and that counts once while one does. */
public class Shared {
  /** The bytes of everything that is held, of one kind. */
  public static final class Ledger {
    private long bytes;

    /** Returns the bytes. */
    public long bytes() {
      return bytes;
    }
  }

  private final Ledger ledger;
  private final long bytes;
  private int holders;

  /** Makes one that nobody holds. */
  protected Shared(Ledger ledger, long bytes) {
    this.ledger = ledger;
    this.bytes = bytes;
  }

  /** Returns about how much memory it takes. */
  public final long bytes() {
    return bytes;
  }

  /** Returns whether anybody holds it. */
  public final boolean isHeld() {
    return holders > 0;
  }

  /** Adds a holder. */
  public final void hold() {
    if (holders++ == 0) {
      ledger.bytes += bytes;
    }
  }

  /** Takes a holder away. */
  public final void release() {
    assert holders > 0;
    if (--holders == 0) {
      ledger.bytes -= bytes;
      freed();
    }
  }

  /** Runs when the last holder has let go. */
  protected void freed() {}
}

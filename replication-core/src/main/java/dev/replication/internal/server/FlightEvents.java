package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.NetStats;
import dev.replication.internal.support.PeerText;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/**
 * A server's Flight Recorder events. No class of jdk.jfr is touched in a runtime without it, and no
 * event class is loaded until a recorder exists, as that would start one up.
 */
final class FlightEvents {
  private static final boolean AVAILABLE =
      ModuleLayer.boot()
          .findModule("jdk.jfr")
          .filter(FlightEvents.class.getModule()::canRead)
          .isPresent();

  private FlightEvents() {}

  /** Returns the event for {@link #endStage}, or null if nobody records it. */
  static @Nullable Object beginStage() {
    return hasRecorder() ? FrameStage.beginIfEnabled() : null;
  }

  static void endStage(Object event, NetStats.Stage stage) {
    ((FrameStage) event).finish(stage);
  }

  static void connected(ClientConnection link) {
    if (hasRecorder()) {
      Connected.record(link);
    }
  }

  static void disconnected(ClientConnection link, Disconnect why) {
    if (hasRecorder()) {
      Disconnected.record(link, why);
    }
  }

  private static boolean hasRecorder() {
    return AVAILABLE && FlightRecorder.isInitialized();
  }

  @Name("dev.replication.FrameStage")
  @Label("Frame Stage")
  @Description("One stage of a server's frame")
  @Category("Replication")
  @StackTrace(false)
  static final class FrameStage extends Event {
    @Label("Stage")
    String stage = "";

    private static final class Type {
      static final EventType INSTANCE = EventType.getEventType(FrameStage.class);
    }

    static @Nullable Object beginIfEnabled() {
      if (!Type.INSTANCE.isEnabled()) {
        return null;
      }
      FrameStage event = new FrameStage();
      event.begin();
      return event;
    }

    void finish(NetStats.Stage which) {
      stage = which.name();
      commit();
    }
  }

  @Name("dev.replication.Connected")
  @Label("Client Connected")
  @Description("A client finished the handshake and starts to log in")
  @Category("Replication")
  @StackTrace(false)
  static final class Connected extends Event {
    @Label("Address")
    String address = "";

    static void record(ClientConnection link) {
      Connected event = new Connected();
      event.address = link.address().toString();
      event.commit();
    }
  }

  @Name("dev.replication.Disconnected")
  @Label("Client Disconnected")
  @Category("Replication")
  @StackTrace(false)
  static final class Disconnected extends Event {
    @Label("Address")
    String address = "";

    @Label("Cause")
    String cause = "";

    @Label("Message")
    String message = "";

    @Label("Sent")
    @DataAmount
    long bytesSent;

    @Label("Received")
    @DataAmount
    long bytesReceived;

    static void record(ClientConnection link, Disconnect why) {
      Disconnected event = new Disconnected();
      event.address = link.address().toString();
      event.cause = why.cause().name();
      event.message = PeerText.escape(why.message());
      event.bytesSent = link.link().bytesSent();
      event.bytesReceived = link.link().bytesReceived();
      event.commit();
    }
  }
}

package dev.replication.examples.arena;

import java.awt.event.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Turns a person's keys and mouse into inputs and calls. */
final class LiveGame implements GameWindow.Game {
  private static final String HELP =
      "WASD move     Mouse aim and fire     R rocket     H medkit     Enter chat";

  private final ArenaClient client;
  private final Runnable everyFrame;

  /** The line of chat being typed, if any. */
  private @Nullable String draft;

  /** A host passes the tick of its server and bots as {@code everyFrame}. */
  LiveGame(ArenaClient client, Runnable everyFrame) {
    this.client = client;
    this.everyFrame = everyFrame;
  }

  @Override
  public ArenaClient client() {
    return client;
  }

  @Override
  public void frame(GameWindow window) {
    everyFrame.run();
    client.tick(() -> play(window));
    CommandException.checkConnected(client.net);
  }

  private void play(GameWindow window) {
    Fighter me = client.fighter();
    if (me == null) {
      return;
    }
    double aim = ArenaMap.bearing(client.locationOf(me), window.pointer());
    int right = axis(window, KeyEvent.VK_A, KeyEvent.VK_D);
    int down = axis(window, KeyEvent.VK_W, KeyEvent.VK_S);
    client.move(me, right, down, aim);
    if (window.isButtonHeld()) {
      client.fire(me, aim);
    }
  }

  private int axis(GameWindow window, int less, int more) {
    return draft != null ? 0 : (window.isHeld(more) ? 1 : 0) - (window.isHeld(less) ? 1 : 0);
  }

  @Override
  public void typed(char key) {
    if (draft != null) {
      draft = edit(draft, key);
      return;
    }
    switch (Character.toLowerCase(key)) {
      case '\n' -> draft = "";
      case 'i' -> client.toggleInterpolation();
      case 'p' -> client.predicts = !client.predicts;
      case 'r' -> use(Item.ROCKET);
      case 'h' -> use(Item.MEDKIT);
      default -> {}
    }
  }

  /** Returns the line after one more key, or null once it is sent or given up. */
  private @Nullable String edit(String line, char key) {
    if (key == '\n' && !line.isBlank()) {
      client.say(line);
    }
    if (key == '\n' || key == KeyEvent.VK_ESCAPE) {
      return null;
    } else if (key == '\b') {
      return line.substring(0, Math.max(0, line.length() - 1));
    }
    boolean fits = line.length() < ArenaPlayer.MAX_CHAT_LENGTH && !Character.isISOControl(key);
    return fits ? line + key : line;
  }

  private void use(Item item) {
    Fighter me = client.fighter();
    if (me != null) {
      client.use(me, item);
    }
  }

  @Override
  public String footer() {
    if (!client.net.isConnected()) {
      return "Connecting...";
    }
    return draft == null ? HELP : "Say: " + draft + "_";
  }
}

package dev.replication.examples.arena;

import dev.replication.Vec3;
import java.awt.AWTError;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.awt.Toolkit;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** A window that runs the game. Every frame, key and click happens on Swing's one thread. */
final class GameWindow {
  private static final double INITIAL_SCALE = 0.75;

  /** What the window runs: a live game or a replay. */
  interface Game {
    ArenaClient client();

    /** Runs one frame. An exception ends the game. */
    void frame(GameWindow window);

    /** Takes the character of a key that was typed. */
    void typed(char key);

    String footer();
  }

  private final Set<Integer> heldKeys = new HashSet<>();
  private final CompletableFuture<?> ended = new CompletableFuture<>();
  private final Game game;
  private Vec3 pointer = Vec3.ZERO;
  private boolean buttonHeld;
  private boolean clicked;
  private double scale = INITIAL_SCALE;

  private GameWindow(Game game) {
    this.game = game;
  }

  /** Fails with advice unless a window can be opened. */
  static void requireDisplay(String advice) {
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
    } catch (HeadlessException | AWTError | UnsatisfiedLinkError e) {
      throw new CommandException("There is no display to open a window on. " + advice);
    }
  }

  /** Runs a game until its window is closed. */
  static void run(String title, Game game) {
    GameWindow window = new GameWindow(game);
    SwingUtilities.invokeLater(() -> window.guarded(() -> window.open(title)));
    try {
      window.ended.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  boolean isHeld(int keyCode) {
    return heldKeys.contains(keyCode);
  }

  /** Returns whether a mouse button is down, or was at any time since the last frame. */
  boolean isButtonHeld() {
    return buttonHeld || clicked;
  }

  /** Returns where on the map the mouse points. */
  Vec3 pointer() {
    return pointer;
  }

  private void open(String title) {
    JPanel canvas =
        new JPanel() {
          @Override
          protected void paintComponent(Graphics g) {
            super.paintComponent(g);
            if (!ended.isDone()) {
              scale = Math.min(1.0 * getWidth() / ArenaMap.WIDTH, 1.0 * getHeight() / Hud.HEIGHT);
              Scene.paint((Graphics2D) g, scale, game.client(), game.footer());
            }
          }
        };
    canvas.setBackground(Theme.BACKGROUND);
    canvas.setCursor(Cursor.getPredefinedCursor(Cursor.CROSSHAIR_CURSOR));
    canvas.setPreferredSize(
        new Dimension((int) (ArenaMap.WIDTH * scale), (int) (Hud.HEIGHT * scale)));
    JFrame frame = new JFrame(title);
    frame.add(canvas);
    listenToWindow(frame);
    listenToMouse(canvas);
    Timer timer =
        new Timer(
            (int) Arena.FRAME.toMillis(),
            event -> {
              guarded(() -> game.frame(this));
              clicked = false;
              canvas.repaint();
              Toolkit.getDefaultToolkit().sync();
            });
    var unused =
        ended.whenComplete(
            (result, failure) -> {
              timer.stop();
              frame.dispose();
            });
    frame.pack();
    frame.setVisible(true);
    timer.start();
  }

  private void guarded(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      ended.completeExceptionally(e);
    }
  }

  private void listenToWindow(JFrame frame) {
    frame.addWindowListener(
        new WindowAdapter() {
          @Override
          public void windowClosing(WindowEvent event) {
            ended.complete(null);
          }

          @Override
          public void windowDeactivated(WindowEvent event) {
            heldKeys.clear();
          }
        });
    frame.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            heldKeys.add(event.getKeyCode());
          }

          @Override
          public void keyReleased(KeyEvent event) {
            heldKeys.remove(event.getKeyCode());
          }

          @Override
          public void keyTyped(KeyEvent event) {
            guarded(() -> game.typed(event.getKeyChar()));
          }
        });
  }

  private void listenToMouse(JPanel canvas) {
    MouseAdapter mouse =
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            buttonHeld = true;
            clicked = true;
          }

          @Override
          public void mouseReleased(MouseEvent event) {
            buttonHeld = false;
          }

          @Override
          public void mouseMoved(MouseEvent event) {
            pointer = new Vec3(event.getX() / scale, event.getY() / scale, 0);
          }

          @Override
          public void mouseDragged(MouseEvent event) {
            mouseMoved(event);
          }
        };
    canvas.addMouseListener(mouse);
    canvas.addMouseMotionListener(mouse);
  }
}

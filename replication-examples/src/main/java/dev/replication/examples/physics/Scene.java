package dev.replication.examples.physics;

import java.util.List;

/** A script for the two bots, and what it measures. Each is played once. */
interface Scene {
  /** How long each scene is measured. */
  double SECONDS = 20;

  String title();

  List<Figure> play(Yard yard);
}

package dev.replication.examples.bench;

/** Actors that slide along straight lines, turn about once a second and bounce off the walls. */
final class Sliders extends Scene {
  private static final int TICKS_PER_TURN = 30;

  Sliders(Workload workload, double hertz) {
    super(workload, hertz);
  }

  @Override
  void tick() {
    for (int id : movers) {
      if (next(TICKS_PER_TURN) == 0) {
        drawStep(id);
        heading[id] = next(256);
      }
      slide(wholeX, stepX, id);
      slide(wholeY, stepY, id);
    }
    for (int i = 0; i < hits.length; i++) {
      hits[i] = next(workload.actors());
      health[hits[i]] = next(101);
    }
  }

  @Override
  double precision() {
    return 1;
  }

  @Override
  Unit newUnit(int id) {
    Unit.Slider unit = new Unit.Slider();
    unit.name = name(id);
    unit.team = team[id];
    unit.health = health[id];
    unit.heading = (byte) heading[id];
    unit.setLocation(wholeX[id], wholeY[id], 0);
    return unit;
  }

  @Override
  void copyInto(Unit[] units) {
    for (int id : movers) {
      Unit.Slider unit = (Unit.Slider) units[id];
      unit.setLocation(wholeX[id], wholeY[id], 0);
      if (unit.heading != (byte) heading[id]) {
        unit.heading = (byte) heading[id];
        unit.markDirty();
      }
    }
    for (int id : hits) {
      ((Unit.Slider) units[id]).health = health[id];
      units[id].markDirty();
    }
  }

  private void slide(int[] position, int[] step, int id) {
    int ahead = position[id] + step[id];
    if (ahead < 0 || ahead >= workload.side()) {
      step[id] = -step[id];
    }
    position[id] += step[id];
  }
}

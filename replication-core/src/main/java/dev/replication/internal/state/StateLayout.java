package dev.replication.internal.state;

import dev.replication.ActorComponent;
import dev.replication.RepCondition;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * A class's fields as they travel. An actor's first three are location, rotation and velocity, of
 * three words each; the game's own follow. A component has only the game's.
 */
public final class StateLayout {
  /** The field that holds an actor's location. */
  public static final int LOCATION = 0;

  /** The field that holds an actor's rotation. */
  public static final int ROTATION = 1;

  /** The field that holds an actor's velocity. */
  public static final int VELOCITY = 2;

  /** How many words each movement field has. */
  public static final int AXES = 3;

  private static final List<String> MOVEMENT_NAMES = List.of("location", "rotation", "velocity");

  /** Bounds a row of history, and lets one word say which predicted fields a client sees. */
  private static final int MAX_PREDICTED_FIELDS = 32;

  /** The most columns in a row of history: each predicted field has one, and a vector two more. */
  public static final int MAX_COLUMNS = MAX_PREDICTED_FIELDS + 3 * (AXES - 1);

  private final RepLayout declared;
  private final int movementFields;
  private final int[] wordOfField;
  private final int[] columnOfField;
  private final int[] predictedFields;
  private final int[] wordOfColumn;
  final RepCondition[] conditions;

  StateLayout(RepLayout declared) {
    this.declared = declared;
    boolean component = ActorComponent.class.isAssignableFrom(declared.type());
    movementFields = component ? 0 : MOVEMENT_NAMES.size();
    int count = movementFields + declared.fieldCount();
    wordOfField = new int[count];
    columnOfField = new int[count];
    conditions = new RepCondition[count];
    IntArrayList predicted = new IntArrayList();
    IntArrayList columns = new IntArrayList();
    for (int field = 0; field < count; field++) {
      boolean movement = isMovement(field);
      conditions[field] = movement ? RepCondition.NONE : declared(field).condition();
      wordOfField[field] = movement ? field * AXES : firstDeclaredWord() + declared(field).slot();
      columnOfField[field] = -1;
      if (!component
          && predicted.size() < MAX_PREDICTED_FIELDS
          && (movement || declared(field).isPredictable())) {
        predicted.add(field);
        columnOfField[field] = columns.size();
        for (int axis = 0; axis < width(field); axis++) {
          columns.add(wordOfField[field] + axis);
        }
      }
    }
    predictedFields = predicted.toIntArray();
    wordOfColumn = columns.toIntArray();
  }

  /** Returns the game's own fields. */
  public RepLayout declared() {
    return declared;
  }

  /** Returns a field that is not movement. */
  public RepField declared(int field) {
    return declared.field(field - movementFields);
  }

  /** Returns the number that one of the game's fields has here. */
  public int fieldOf(RepField field) {
    return movementFields + field.index();
  }

  /** Returns a field's name without its class. */
  public String name(int field) {
    return isMovement(field) ? MOVEMENT_NAMES.get(field) : declared(field).name();
  }

  /** Returns how many fields there are. */
  public int fieldCount() {
    return wordOfField.length;
  }

  /** Returns whether a field is location, rotation or velocity. */
  public boolean isMovement(int field) {
    return field < movementFields;
  }

  /** Returns how many words a numeric field has. */
  public int width(int field) {
    return isMovement(field) ? AXES : 1;
  }

  /** Returns where a numeric field starts among the words. */
  public int word(int field) {
    return wordOfField[field];
  }

  /** Returns where a field starts in a row of history, or -1 if it is not predicted. */
  public int column(int field) {
    return columnOfField[field];
  }

  /** Returns how many words a row of history has. */
  public int columnCount() {
    return wordOfColumn.length;
  }

  /** Returns how many fields are predicted. */
  public int predictedCount() {
    return predictedFields.length;
  }

  /** Returns the i-th predicted field. */
  public int predictedField(int i) {
    return predictedFields[i];
  }

  int wordOfColumn(int column) {
    return wordOfColumn[column];
  }

  /** Returns where the game's own words start. */
  public int firstDeclaredWord() {
    return movementFields * AXES;
  }
}

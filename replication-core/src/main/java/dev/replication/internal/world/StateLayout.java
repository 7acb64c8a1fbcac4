package dev.replication.internal.world;

import dev.replication.ActorComponent;
import dev.replication.RepCondition;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.match.ClassMatch;
import dev.replication.internal.layout.schema.Schema;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A class's fields as they travel. An actor's first three are location, rotation and velocity; the
 * game's own follow. A component has only the game's.
 *
 * <p>The numbers that are predicted form the <em>columns</em> of a baseline: for an actor the nine
 * of its movement and the three of its hidden rate, and then the game's.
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

  /** How many words the three have together. */
  public static final int MOVEMENT_WORDS = 3 * AXES;

  /** The first column of the hidden rate. */
  public static final int RATE_COLUMN = MOVEMENT_WORDS;

  private static final List<String> MOVEMENT_NAMES = List.of("location", "rotation", "velocity");

  /** Bounds what each update of an object adds to the history on both ends. */
  private static final int MAX_PREDICTED_FIELDS = 64;

  private final @Nullable RepLayout declared;
  private final @Nullable ClassMatch match;
  private final RepField[] fields;
  private final int movementFields;
  private final int[] columnOfField;
  private final int[] predictedSlots;
  private final int columnCount;
  private final RepCondition[] conditions;

  StateLayout(RepLayout declared) {
    this(declared, null, declared.fields(), ActorComponent.class.isAssignableFrom(declared.type()));
  }

  /** Makes the layout in which a server of another build sends one of its classes. */
  StateLayout(ClassMatch match) {
    this(match.own(), match, match.fields(), match.base() == Schema.Base.ACTOR_COMPONENT);
  }

  private StateLayout(
      @Nullable RepLayout declared,
      @Nullable ClassMatch match,
      List<RepField> fields,
      boolean component) {
    this.declared = declared;
    this.match = match;
    this.fields = fields.toArray(new RepField[0]);
    movementFields = component ? 0 : MOVEMENT_NAMES.size();
    int firstColumn = component ? 0 : RATE_COLUMN + AXES;
    columnOfField = new int[movementFields + fields.size()];
    conditions = new RepCondition[columnOfField.length];
    IntArrayList slots = new IntArrayList();
    for (int field = 0; field < columnOfField.length; field++) {
      conditions[field] = isMovement(field) ? RepCondition.NONE : declared(field).condition();
      columnOfField[field] = isMovement(field) ? field * AXES : -1;
      if (!isMovement(field)
          && declared(field).isPredictable()
          && slots.size() < MAX_PREDICTED_FIELDS) {
        columnOfField[field] = firstColumn + slots.size();
        slots.add(declared(field).slot());
      }
    }
    predictedSlots = slots.toIntArray();
    columnCount = firstColumn + slots.size();
  }

  /** Returns the game's own fields. */
  public RepLayout declared() {
    return Objects.requireNonNull(declared);
  }

  /** Returns this end's class, or null if it is one that only the server has. */
  public @Nullable RepLayout own() {
    return declared;
  }

  /** Returns how the fields become this client's, or null if they are this build's own. */
  public @Nullable ClassMatch match() {
    return match;
  }

  /** Returns whether it is the layout of a component. */
  public boolean isComponent() {
    return movementFields == 0;
  }

  /** Returns a field that is not movement. */
  public RepField declared(int field) {
    return fields[field - movementFields];
  }

  /** Returns the number that one of the game's fields has here. */
  public int fieldOf(RepField field) {
    return movementFields + field.index();
  }

  /** Returns the number of the first of the game's fields. */
  public int firstDeclaredField() {
    return movementFields;
  }

  /** Returns a field's name without its class. */
  public String name(int field) {
    return isMovement(field) ? MOVEMENT_NAMES.get(field) : declared(field).name();
  }

  /** Returns how many fields there are. */
  public int fieldCount() {
    return columnOfField.length;
  }

  /** Returns whether a field is location, rotation or velocity. */
  public boolean isMovement(int field) {
    return field < movementFields;
  }

  /** Returns each field's declared condition. Only for reading. */
  public RepCondition[] conditions() {
    return conditions;
  }

  /** Returns a field's first column, or -1 if it is not predicted. */
  public int column(int field) {
    return columnOfField[field];
  }

  /** Returns how many columns there are. */
  public int columnCount() {
    return columnCount;
  }

  /** Returns the word of each of the game's predicted fields, by column. Only for reading. */
  public int[] predictedSlots() {
    return predictedSlots;
  }
}

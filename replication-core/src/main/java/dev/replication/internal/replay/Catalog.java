package dev.replication.internal.replay;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.world.Link;
import dev.replication.internal.world.MovementPrecision;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The classes and multicasts of a recording, by name. Frames refer to them by their places here.
 *
 * @param version the file's format
 */
record Catalog(
    int version,
    MovementPrecision precision,
    List<RecordedClass> classes,
    List<RecordedCall> calls) {
  /** Every object's fields are numbered from here; an actor's movement and relations come first. */
  static final int FIRST_DECLARED_FIELD = 4;

  static final int RELATIONS = 3;

  /** The links in {@link #RELATIONS}. The others lead to controllers, which are not recorded. */
  static final List<Link> LINKS = List.of(Link.OWNER, Link.INSTIGATOR, Link.ATTACH_PARENT);

  private static final double VERSION_1_DEGREES = 1.0 / 64;

  record RecordedField(String name, Shape type) {}

  record RecordedClass(String name, List<RecordedField> fields) {}

  record RecordedCall(String name, List<Shape> parameters) {}

  static Catalog read(BitReader in, int version) {
    double location = MovementPrecision.readStep(in);
    double velocity = version == 1 ? location : MovementPrecision.readStep(in);
    double rotation = version == 1 ? VERSION_1_DEGREES : MovementPrecision.readStep(in);
    Supplier<RecordedField> field =
        () -> new RecordedField(ByteFormat.readText(in), StoredType.read(in));
    Supplier<Shape> parameter = () -> StoredType.read(in);
    return new Catalog(
        version,
        MovementPrecision.of(location, velocity, rotation),
        readList(in, () -> new RecordedClass(ByteFormat.readText(in), readList(in, field))),
        readList(in, () -> new RecordedCall(ByteFormat.readText(in), readList(in, parameter))));
  }

  void write(BitWriter out) {
    precision.write(out);
    ByteFormat.writeNumber(out, classes.size());
    for (RecordedClass recorded : classes) {
      ByteFormat.writeText(out, recorded.name());
      ByteFormat.writeNumber(out, recorded.fields().size());
      for (RecordedField field : recorded.fields()) {
        ByteFormat.writeText(out, field.name());
        StoredType.write(out, field.type());
      }
    }
    ByteFormat.writeNumber(out, calls.size());
    for (RecordedCall call : calls) {
      ByteFormat.writeText(out, call.name());
      ByteFormat.writeNumber(out, call.parameters().size());
      call.parameters().forEach(parameter -> StoredType.write(out, parameter));
    }
  }

  static <T> List<T> readList(BitReader in, Supplier<T> element) {
    List<T> list = new ArrayList<>();
    for (int left = ByteFormat.readCount(in); left > 0; left--) {
      list.add(element.get());
    }
    return list;
  }
}

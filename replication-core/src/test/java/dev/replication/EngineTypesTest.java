package dev.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.BinaryHeap;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongQueue;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.OrderedSet;
import com.badlogic.gdx.utils.SnapshotArray;
import dev.replication.testing.LinkConditions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kotlin.Pair;
import kotlin.Unit;
import kotlin.collections.CollectionsKt;
import kotlin.collections.MapsKt;
import org.joml.Matrix4f;
import org.joml.Matrix4fStack;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** The real classes of libGDX, JOML and Kotlin. */
class EngineTypesTest extends Scenario {
  static class Sprite extends Actor {
    @Replicated Color tint = Color.WHITE;
    @Replicated Vector2 drift = Vector2.Zero;
    @Replicated final Quaternionf turn = new Quaternionf();
    @Replicated final BoundingBox bounds = new BoundingBox();
    @Replicated final GridPoint2 cell = new GridPoint2();

    @Replicated
    @Quantize(min = -9, max = 9, step = 0.5)
    final Vector3f spin = new Vector3f();

    @Replicated
    @Quantize(min = -9, max = 9, step = 0.5)
    final Matrix4f pose = new Matrix4f();

    @Replicated Unit unit;
    @Replicated List<String> tags = CollectionsKt.emptyList();
    @Replicated Map<String, Integer> stats = MapsKt.emptyMap();
    @Replicated final List<Integer> path = new kotlin.collections.ArrayDeque<>();
  }

  static class Pile extends Actor {
    @Replicated final IntArray cards = new IntArray();
    @Replicated final Matrix4 pose = new Matrix4();
  }

  static class Hoard extends Actor {
    @Replicated Array<String> array;
    @Replicated SnapshotArray<String> snapshotArray;
    @Replicated FloatArray floats;
    @Replicated ArrayMap<String, String> arrayMap;
    @Replicated ObjectMap<String, String> objectMap;
    @Replicated ObjectIntMap<Sprite> objectIntMap;
    @Replicated IntIntMap intIntMap;
    @Replicated IntSet intSet;
    @Replicated OrderedSet<String> orderedSet;
    @Replicated com.badlogic.gdx.utils.Queue<String> queue;
    @Replicated LongQueue longQueue;
    @Replicated BinaryHeap<BinaryHeap.Node> heap;
    @Replicated com.badlogic.gdx.utils.StringBuilder text;
    @Replicated Matrix4fStack matrices;
    @Replicated kotlin.collections.ArrayDeque<String> deque;
  }

  static class Couple extends Actor {
    @Replicated Pair<String, String> names;
  }

  static class Rack {
    @Replicated int[] slots = new int[2];
    int count;

    void add(int item) {
      slots[count++] = item;
    }
  }

  static class Armoury extends Actor {
    @Replicated final Rack rack = new Rack();
  }

  @OnEachLink
  void valuesArriveAndConstantsStayAsTheyAre(LinkConditions link) {
    start(NetTypes.of(Sprite.class), link);
    Sprite sprite = spawnSettled(new Sprite());

    sprite.tint = new Color(1, 0, 0, 1);
    sprite.drift = new Vector2(3, 4);
    sprite.turn.rotateX(1);
    sprite.bounds.set(new Vector3(), new Vector3(2, 2, 2));
    sprite.cell.set(4, 5);
    sprite.spin.set(1.1f, -2.4f, 0);
    sprite.pose.translation(1.1f, 2, 3);
    sprite.unit = Unit.INSTANCE;
    sprite.tags = CollectionsKt.listOf("a", "b");
    sprite.stats = MapsKt.mapOf(new Pair<>("speed", 3));
    sprite.path.addAll(List.of(1, 2));
    converge();

    Sprite seen = alice.replicaOf(sprite);
    assertThat(
            List.of(
                seen.tint,
                seen.drift,
                seen.turn,
                seen.bounds.max,
                seen.cell,
                seen.tags,
                seen.stats,
                seen.path))
        .containsExactly(
            Color.RED,
            sprite.drift,
            sprite.turn,
            sprite.bounds.max,
            sprite.cell,
            sprite.tags,
            sprite.stats,
            sprite.path);
    assertThat(seen.spin).isEqualTo(new Vector3f(1, -2.5f, 0));
    assertThat(seen.pose).isEqualTo(new Matrix4f().translation(1, 2, 3));
    assertThat(seen.pose.properties()).isEqualTo(sprite.pose.properties());
    assertThat(seen.unit).isSameAs(Unit.INSTANCE);
    assertThat(Color.WHITE).isEqualTo(new Color(1, 1, 1, 1));
    assertThat(Vector2.Zero.isZero()).isTrue();
  }

  @Test
  void everyContainerAndAPairIsRefusedWithTheFix() {
    String message = catchThrowable(() -> NetTypes.of(Hoard.class)).getMessage();

    assertThat(Hoard.class.getDeclaredFields())
        .allSatisfy(
            field ->
                assertThat(message)
                    .containsPattern(
                        "Hoard." + field.getName() + ": .* is a container.*Declare a List"));
    assertThatThrownBy(() -> NetTypes.of(Couple.class))
        .hasMessageContainingAll("Couple.names", "NetSerializer");
  }

  @Test
  void containerOfTheGamesOwnMaySayThatItsWholeArrayMatters() {
    start(NetTypes.of(Armoury.class), LinkConditions.PERFECT);
    Armoury armoury = new Armoury();
    armoury.rack.add(7);

    assertThat(alice.replicaOf(spawnSettled(armoury)).rack.slots).containsExactly(7, 0);
  }

  @OnEachLink
  void serializerFillsAFinalFieldAndSendsNoSpareSlot(LinkConditions link) {
    NetSerializer<IntArray> ints =
        new NetSerializer<>() {
          @Override
          public void write(NetOutput out, IntArray array) {
            out.writeCount(array.size);
            IntStream.of(array.toArray()).forEach(out::writeInt);
          }

          @Override
          public IntArray read(NetInput in) {
            return new IntArray(IntStream.generate(in::readInt).limit(in.readCount()).toArray());
          }
        };
    NetSerializer<Matrix4> shifts =
        new NetSerializer<>() {
          @Override
          public void write(NetOutput out, Matrix4 matrix) {
            out.writeFloat(matrix.val[Matrix4.M03]);
          }

          @Override
          public Matrix4 read(NetInput in) {
            return new Matrix4().setToTranslation(in.readFloat(), 0, 0);
          }
        };
    start(
        NetTypes.builder()
            .add(Pile.class)
            .serializer(IntArray.class, ints)
            .serializer(Matrix4.class, shifts)
            .build(),
        link);
    Pile pile = spawnSettled(new Pile());

    pile.cards.add(11, 42);
    pile.cards.pop();
    pile.pose.translate(5, 0, 0);
    converge();

    assertThat(alice.replicaOf(pile).cards.items).containsExactly(11);
    assertThat(alice.replicaOf(pile).pose.val).isEqualTo(pile.pose.val);
  }
}

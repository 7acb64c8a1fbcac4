package dev.replication.versions;

import static dev.replication.TypeDifference.Effect.ADAPTED;
import static dev.replication.TypeDifference.Effect.DISCONNECTS;
import static dev.replication.TypeDifference.Effect.ONLY_ON_CLIENT;
import static dev.replication.TypeDifference.Effect.ONLY_ON_SERVER;
import static dev.replication.TypeDifference.Effect.SKIPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.replication.Actor;
import dev.replication.Disconnect;
import dev.replication.Formerly;
import dev.replication.GameMode;
import dev.replication.LoginRefusedException;
import dev.replication.LoginRequest;
import dev.replication.NetTypeException;
import dev.replication.NetTypes;
import dev.replication.PlayerController;
import dev.replication.Replicated;
import dev.replication.TypeDifference;
import dev.replication.testing.ReleasedSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who may join, and what a game can know beforehand. */
class PatchTest {
  static class Swapped extends Actor {
    @Replicated int speed;

    @Replicated
    @Formerly("speed")
    int pace;
  }

  /** As it is in format-1.schema, but for its new field. */
  static class Stored extends Actor {
    @Replicated List<String> names;
    @Replicated int added;
  }

  private static final GameMode STRICT =
      new GameMode() {
        @Override
        public CompletionStage<?> preLogin(LoginRequest request) {
          if (request.typesDiffer()) {
            throw new LoginRefusedException("Please update.");
          }
          return CompletableFuture.completedFuture(null);
        }
      };

  @TempDir Path folder;

  @Test
  void withoutTheSettingOtherBuildsAreRefused() {
    try (Meeting game = new Meeting(New.TYPES, Old.TYPES, server -> server)) {
      Disconnect why = game.client.disconnectReason().orElseThrow();

      assertThat(why.cause()).isEqualTo(Disconnect.Cause.TYPES_DIFFER);
      assertThat(why.message()).contains("acceptOtherVersions()");
    }
  }

  @Test
  void preLoginCanRefuseAndThenNoSchemaIsSent() {
    try (Meeting other =
            new Meeting(
                New.TYPES, Old.TYPES, server -> server.acceptOtherVersions().gameMode(STRICT));
        Meeting same =
            new Meeting(
                New.TYPES, New.TYPES, server -> server.acceptOtherVersions().gameMode(STRICT))) {
      assertThat(other.client.disconnectReason())
          .contains(new Disconnect(Disconnect.Cause.LOGIN_REFUSED, "Please update."));
      assertThat(other.client.typeDifferences()).isEmpty();
      assertThat(same.client.isConnected()).isTrue();
      assertThat(same.client.typeDifferences()).isEmpty();
      assertThat(Math.max(other.link.bytesToClient(), same.link.bytesToClient())).isLessThan(1_500);
    }
  }

  @Test
  void controllerThatTheClientLacksEndsTheJoin() {
    GameMode admins =
        new GameMode() {
          @Override
          public PlayerController login(LoginRequest request) {
            return new New.Admin();
          }
        };
    try (Meeting game =
        new Meeting(
            New.TYPES, Old.TYPES, server -> server.acceptOtherVersions().gameMode(admins))) {
      Disconnect why = game.client.disconnectReason().orElseThrow();

      assertThat(why.cause()).isEqualTo(Disconnect.Cause.TYPES_DIFFER);
      assertThat(why.message()).contains("Admin");
    }
  }

  @Test
  void releasedSchemaListsWhatAnOldClientWouldFind() throws IOException {
    Path file = folder.resolve("releases/1.0.schema");
    ReleasedSchema.write(Old.TYPES, file);

    List<TypeDifference> changes = ReleasedSchema.read(file).differencesFrom(New.TYPES);

    assertThat(changes)
        .extracting(TypeDifference::member, TypeDifference::effect)
        .contains(
            tuple("Admin", DISCONNECTS),
            tuple("Dragon", ONLY_ON_SERVER),
            tuple("Door", ADAPTED),
            tuple("Soldier.hp", ADAPTED),
            tuple("Soldier.gold", ADAPTED),
            tuple("Soldier.armour", ONLY_ON_SERVER),
            tuple("Soldier.bag[].wear", ONLY_ON_SERVER),
            tuple("Soldier.weapon.WAND", ONLY_ON_SERVER),
            tuple("Soldier.bow()", ONLY_ON_CLIENT));
    assertThat(changes)
        .filteredOn(change -> change.effect() == SKIPPED || change.effect() == DISCONNECTS)
        .map(TypeDifference::member)
        .containsExactlyInAnyOrder("Admin", "Soldier.rank", "Soldier.stamp", "boxed boolean");
    assertThat(ReleasedSchema.read(file).differencesFrom(Old.TYPES)).isEmpty();
    try (Meeting game = new Meeting(New.TYPES, Old.TYPES)) {
      assertThat(game.client.typeDifferences()).isEqualTo(changes);
    }
  }

  @Test
  void storedSchemaStillOpens() throws IOException {
    Path file = Path.of("src/test/resources/dev/replication/versions/format-1.schema");

    assertThat(ReleasedSchema.read(file).differencesFrom(NetTypes.of(Stored.class)))
        .extracting(TypeDifference::member, TypeDifference::effect)
        .containsExactly(tuple("Stored.added", ONLY_ON_SERVER));
  }

  @Test
  void releasedSchemaIsNeverReplacedAndDamageIsNamed() throws IOException {
    Path file = folder.resolve("1.0.schema");
    ReleasedSchema.write(Old.TYPES, file);
    byte[] bytes = Files.readAllBytes(file);

    assertThatThrownBy(() -> ReleasedSchema.write(New.TYPES, file))
        .hasMessageContaining("never replaced");
    assertThat(file).hasBinaryContent(bytes);
    for (int length : new int[] {0, 5, bytes.length - 1, bytes.length + 1}) {
      Files.write(file, Arrays.copyOf(bytes, length));
      assertThatThrownBy(() -> ReleasedSchema.read(file))
          .isInstanceOf(IOException.class)
          .hasMessageContainingAll("1.0.schema", "ReleasedSchema.write");
    }
  }

  @Test
  void earlierNameThatIsStillInUseIsAMistake() {
    assertThatThrownBy(() -> NetTypes.of(Swapped.class))
        .isInstanceOf(NetTypeException.class)
        .hasMessageContainingAll("Swapped.pace", "Swapped.speed", "never used");
  }
}

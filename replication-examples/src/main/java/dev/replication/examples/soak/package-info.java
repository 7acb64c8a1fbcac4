/**
 * A random game that uses the library as any game would, and a plain model that says what each
 * client may see and must see. The {@code soak} command and the model test both play it.
 *
 * <p>{@link dev.replication.examples.soak.Game} runs the frames. A {@code Director} turns actions
 * into calls, the {@code Chronicle} records what the server had at each flush, and each {@code
 * Seat} holds its client against that record.
 */
@NullMarked
package dev.replication.examples.soak;

import org.jspecify.annotations.NullMarked;

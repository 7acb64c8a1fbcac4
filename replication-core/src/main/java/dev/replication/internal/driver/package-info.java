/** What the two frame loops share: the turn, tasks, settings, errors and figures. */
@NullMarked
package dev.replication.internal.driver;

import org.jspecify.annotations.NullMarked;

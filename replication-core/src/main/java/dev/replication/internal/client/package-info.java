/** The client's frame loop, with its login, maps, levels and local players. */
@NullMarked
package dev.replication.internal.client;

import org.jspecify.annotations.NullMarked;

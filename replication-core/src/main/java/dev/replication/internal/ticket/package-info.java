/** The format of tickets, and making and checking them. The only stage that knows the date. */
@NullMarked
package dev.replication.internal.ticket;

import org.jspecify.annotations.NullMarked;

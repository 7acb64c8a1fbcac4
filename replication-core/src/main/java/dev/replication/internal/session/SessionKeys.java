package dev.replication.internal.session;

import javax.crypto.SecretKey;

/** What a handshake yields: the first key of each direction. */
record SessionKeys(SecretKey toServer, SecretKey toClient) {}

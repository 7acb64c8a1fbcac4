package dev.replication.examples.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Measures the garbage that the JDK's AES-GCM makes by itself, which no caller can avoid. */
final class CipherGarbage {
  private static final int ROUNDS = 50_000;
  private static final int HEADER_BYTES = 2;

  private CipherGarbage() {}

  /** Returns the bytes allocated to seal one small packet and to open one. */
  static double perSealAndOpen() {
    try {
      run(); // The JIT removes some of it.
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      long before = threads.getCurrentThreadAllocatedBytes();
      run();
      return (double) (threads.getCurrentThreadAllocatedBytes() - before) / ROUNDS;
    } catch (GeneralSecurityException error) {
      throw new IllegalStateException("This JDK has no AES-GCM.", error);
    }
  }

  private static void run() throws GeneralSecurityException {
    SecretKeySpec key = new SecretKeySpec(new byte[32], "AES");
    Cipher sealer = Cipher.getInstance("AES/GCM/NoPadding");
    Cipher opener = Cipher.getInstance("AES/GCM/NoPadding");
    ByteBuffer nonce = ByteBuffer.allocate(12);
    byte[] plain = new byte[40];
    byte[] sealed = new byte[128];
    for (long counter = 0; counter < ROUNDS; counter++) {
      nonce.putLong(4, counter);
      sealer.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce.array()));
      sealer.updateAAD(sealed, 0, HEADER_BYTES);
      int length = sealer.doFinal(plain, 0, plain.length, sealed, HEADER_BYTES);
      opener.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, nonce.array()));
      opener.updateAAD(sealed, 0, HEADER_BYTES);
      opener.doFinal(sealed, HEADER_BYTES, length, plain, 0);
    }
  }
}

package dev.replication.netty.internal.browser;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The proxies whose word counts on who is behind them. */
public record Proxies(List<IpSubnetFilterRule> trusted) {
  /** Reads an address or a range, or throws IllegalArgumentException. */
  public static IpSubnetFilterRule parse(String range) {
    String[] parts = range.split("/", 2);
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    int bits = address == null ? 0 : address.getAddress().length * Byte.SIZE;
    int prefix =
        parts.length == 1 ? bits : parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) : 0;
    if (address == null || prefix < 1 || prefix > bits) {
      throw new IllegalArgumentException(
          "\"%s\" is no proxy's address. Give one such as \"127.0.0.1\", or a range such as \"10.0.0.0/8\"."
              .formatted(range));
    }
    return new IpSubnetFilterRule(address, prefix, IpFilterRuleType.ACCEPT);
  }

  boolean includes(InetSocketAddress address) {
    return trusted.stream().anyMatch(rule -> rule.matches(address));
  }

  /**
   * Returns the player's address, or null if a proxy names none. Each proxy appends the one that it
   * sees, so the first from the right that is no proxy is the last that nobody could forge.
   */
  @Nullable InetSocketAddress behind(InetSocketAddress peer, List<String> forwardedFor) {
    String[] hops = String.join(",", forwardedFor).split(",", -1);
    InetSocketAddress found = peer;
    for (int i = hops.length - 1; i >= 0 && !forwardedFor.isEmpty() && includes(found); i--) {
      InetAddress hop = NetUtil.createInetAddressFromIpAddressString(hops[i].strip());
      if (hop == null) {
        return null;
      }
      found = new InetSocketAddress(hop, peer.getPort());
    }
    return found;
  }
}

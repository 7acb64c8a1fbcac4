// The server's time as a client estimates it, and the time that it draws. All in milliseconds.

/** Clocks drift by less than one part in this many. */
const DRIFT = 1000;

/**
 * The promptest time that was told, plus half of the least round trip. A stall or a queue only makes
 * samples late, so the best are kept, and wear off only as fast as clocks drift.
 */
export class ServerClock {
  #prompt = -Infinity;
  #promptAt = 0;
  #leastRtt = Infinity;
  #rtt = 0;
  #rttAt = 0;
  #reading = 0;

  /**
   * @param {number} serverTime
   * @param {number} now
   */
  sample(serverTime, now) {
    const offset = serverTime - now;
    // A time cannot be later than the round trip of the packet that brought it, unless a clock stood.
    const hasStood = now === this.#rttAt && offset + this.#rtt + 100 < this.#prompt;
    this.#prompt = hasStood ? offset : Math.max(this.#prompt - (now - this.#promptAt) / DRIFT, offset);
    this.#promptAt = now;
  }

  /**
   * @param {number} rtt
   * @param {number} now
   */
  roundTrip(rtt, now) {
    this.#leastRtt = Math.min(this.#leastRtt + (2 * (now - this.#rttAt)) / DRIFT, rtt);
    [this.#rtt, this.#rttAt] = [rtt, now];
  }

  /**
   * Returns the estimate, which never goes back.
   * @param {number} now
   */
  read(now) {
    const oneWay = this.#leastRtt < Infinity ? this.#leastRtt / 2 : 0;
    return (this.#reading = Math.max(this.#reading, now + this.#prompt + oneWay));
  }
}

/** One tick to have a state on either side, and one to ride out a lost packet. */
const TICKS_BEHIND = 2;
const WINDOW = 64;
const MAX_JITTER = 250;
const JUMP = 500;
const MAX_SLEW = 0.1;

/** Stays far enough behind that the next state has nearly always arrived, by running a little fast or slow. */
export class RenderClock {
  time = -Infinity;
  /** @type {number[]} for each recent payload, its server time less its time of arrival */
  #offsets = [];
  #newest = { tick: 0, time: 0 };
  /** The payload that is being read, which may be a late one. */
  #last = this.#newest;
  #tickLength = 1000 / 30;
  #tickSamples = 0;
  #advancedAt = 0;

  /**
   * @param {number} tick
   * @param {number} time
   * @param {number} now
   */
  arrived(tick, time, now) {
    this.#last = { tick, time };
    if (tick > this.#newest.tick) {
      if (this.#newest.tick > 0) {
        const sample = Math.min(250, (time - this.#newest.time) / (tick - this.#newest.tick));
        this.#tickSamples = Math.min(16, this.#tickSamples + 1);
        this.#tickLength += (sample - this.#tickLength) / this.#tickSamples;
      }
      this.#newest = this.#last;
    }
    if (this.#offsets.push(time - now) > WINDOW) this.#offsets.shift();
  }

  /** @param {number} now */
  advance(now) {
    const elapsed = now - this.#advancedAt;
    this.#advancedAt = now;
    if (this.#offsets.length === 0) return;
    const sorted = Float64Array.from(this.#offsets).sort();
    const late = Math.max(sorted[sorted.length >> 5], sorted[sorted.length - 1] - MAX_JITTER);
    const target = now + late - TICKS_BEHIND * this.#tickLength;
    const error = target - (this.time + elapsed);
    const slew = Math.max(error < -JUMP ? -0.5 : -MAX_SLEW, Math.min(MAX_SLEW, error / Math.max(500, elapsed)));
    this.time = error > JUMP ? target : this.time + elapsed * (1 + slew);
  }

  /**
   * Returns the time of a tick. That of a state which came by a reliable lane is a guess.
   * @param {number} tick
   * @param {() => number} now
   */
  timeOf(tick, now) {
    if (tick === this.#last.tick) return this.#last.time;
    const ahead = tick - this.#newest.tick;
    return ahead > 8 && this.#offsets.length > 0 ? now() + Math.max(...this.#offsets) : this.#newest.time + ahead * this.#tickLength;
  }
}

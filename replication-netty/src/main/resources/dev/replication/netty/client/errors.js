/** How a connection ended, or why it never began. */
export class Disconnect extends Error {
  /**
   * @param {string} cause as `Disconnect.Cause` in Java
   * @param {string} message
   */
  constructor(cause, message) {
    super(message);
    this.name = "Disconnect";
    this.cause = cause;
  }
}

const FAILURES = {
  DROPPED: "was dropped. Its object had ended or was not this client's, or too many requests waited.",
  THREW: "failed on the server, whose onError has the exception.",
  DISCONNECTED: "got no answer before the connection ended. It may have run.",
};

/** Why a request has no answer. */
export class RequestFailed extends Error {
  /**
   * @param {string} rpc
   * @param {keyof typeof FAILURES} reason
   */
  constructor(rpc, reason) {
    super(`${rpc} ${FAILURES[reason]}`);
    this.name = "RequestFailed";
    this.reason = reason;
  }
}

/**
 * Returns the end of a connection whose server broke the protocol.
 * @param {string} what
 */
export function malformed(what) {
  return new Disconnect("PROTOCOL_ERROR", `A message made no sense: ${what}.`);
}

/**
 * Returns a number from the server if it lies between 0 and `most`.
 * @param {number} number
 * @param {number} most
 * @param {string} what
 */
export function atMost(number, most, what) {
  if (!(number >= 0 && number <= most)) throw malformed(`${what} is ${number}, and at most ${most} is allowed`);
  return number;
}

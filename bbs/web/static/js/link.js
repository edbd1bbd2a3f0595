/** A WebSocket to the board. Frames and sounds go where they belong, and the rest to `receive`. */

/**
 * @typedef {{type: "state", controls: import("./touch.js").Controls, offer: string, secret: boolean, share: string, waiting: string | null, releases: boolean, sound: boolean, bell: boolean}
 *   | {type: "page"} & import("./pages.js").Page
 *   | {type: "hush"}
 *   | {type: "over"}
 *   | {type: "close_up", parts: Partial<import("./close_up.js").Parts>}
 *   | {type: "token", token: string, member?: string, stays?: boolean}
 *   | {type: "say", text: string, of_file?: boolean}
 *   | {type: "save", name: string, text: string}
 *   | {type: "choose"}
 *   | {type: "position", at: number, length: number}
 *   | {type: "bye", text: string, stopping: boolean}} Message
 * @typedef {(message: object | Blob) => void} Send
 */

export class Link {
  #socket;
  /** Whether the board said goodbye. If not, a closed line has dropped. */
  ended = false;

  /**
   * @param {string} path
   * @param {import("./display.js").Display} display
   * @param {Pick<import("./speaker.js").Speaker, "play" | "hush">} speaker
   * @param {{open?: () => void, receive: (message: Message) => void, close: () => void}} on
   */
  constructor(path, display, speaker, on) {
    const socket = (this.#socket = new WebSocket(location.origin.replace("http", "ws") + path));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      display.reset();
      on.open?.();
    };
    socket.onclose = on.close;
    socket.onmessage = ({ data }) => {
      if (data instanceof ArrayBuffer) return speaker.play(display.apply(data));
      /** @type {Message} */
      const message = JSON.parse(data);
      this.ended ||= message.type === "bye";
      if (message.type === "hush") speaker.hush();
      else on.receive(message);
    };
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** @type {Send} */
  send(message) {
    if (!this.isOpen) return;
    this.#socket.send(message instanceof Blob ? message : JSON.stringify(message));
  }

  /** Hangs up, and reports nothing more. */
  abandon() {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }
}

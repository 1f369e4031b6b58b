// One training run on several workers, as they see it. Each holds the same trainer, computes its
// share of a step, sends that straight to the others, and finishes the step with all the shares.
// Only the leader takes orders: when it pauses, its helpers wait for its next share.
import type { Call } from "../engine.js";
import { jobOf, type Job } from "../job.js";
import type { TrainOptions } from "../options.js";
import type { DataSet, Model, Trained, TrainProgress } from "../values.js";
import { buffersOf, portsOf, type Seat } from "./protocol.js";

/** The leader's first message to a helper. */
interface Briefing {
  data: DataSet;
  resume: Model;
}

/** A worker's channels to the rest of its team. */
class Member {
  readonly #inboxes: (ReadableStreamDefaultReader | undefined)[];

  constructor(private readonly seat: Seat) {
    const inbox = (port: MessagePort) =>
      new ReadableStream({
        start: (queue) => (port.onmessage = ({ data }) => queue.enqueue(data)),
      });
    this.#inboxes = seat.map((port) => port && inbox(port).getReader());
  }

  async receive<Message>(from: number): Promise<Message> {
    return (await this.#inboxes[from]!.read()).value as Message;
  }

  async step(call: Call, job: number): Promise<boolean> {
    const { seat } = this;
    const index = seat.indexOf(undefined);
    const own = call<Float64Array>("computeShare", { job, index, count: seat.length });
    portsOf(seat).forEach((port) => port.postMessage(own));
    const shares = [];
    for (const from of seat.keys()) {
      shares.push(from === index ? own : await this.receive<Float64Array>(from));
    }
    return call("stepWithShares", { job, shares });
  }

  leave(): void {
    portsOf(this.seat).forEach((port) => port.close());
  }
}

/** A channel between each two of so many workers. */
function connect(count: number): Seat[] {
  const seats = Array.from({ length: count }, (): Seat => Array.from({ length: count }));
  seats.forEach((seat, index) => {
    for (let other = 0; other < index; other += 1) {
      ({ port1: seat[other], port2: seats[other]![index] } = new MessageChannel());
    }
  });
  return seats;
}

/** A run that starts alone, and asks for helpers once the core knows that they would pay. */
export class Leader {
  readonly alone: Job<TrainProgress, Trained>;
  readonly #job: number;
  /** Kept until the size of the team is decided. */
  #data?: DataSet;
  #member?: Member;

  /** `data` is given away. `most` counts this worker too. */
  constructor(
    private readonly call: Call,
    data: DataSet,
    options: TrainOptions | undefined,
    private readonly most: number,
    private readonly recruit: (seats: Seat[]) => void,
  ) {
    this.#job = call("trainer", { data, options });
    this.alone = jobOf(call, this.#job);
    this.#data = data;
  }

  async step(milliseconds = 0): Promise<boolean> {
    const end = performance.now() + milliseconds;
    let running;
    do {
      if (this.#data && this.alone.progress().phase === "train") {
        this.#formTeam(this.#data);
        this.#data = undefined;
      }
      running = this.#member
        ? await this.#member.step(this.call, this.#job)
        : this.alone.step(this.#data ? 0 : end - performance.now());
    } while (running && performance.now() < end);
    return running;
  }

  dispose(): void {
    this.alone.dispose();
    this.#member?.leave();
  }

  #formTeam(data: DataSet): void {
    const buffers = buffersOf(data);
    const bytes = buffers.reduce((sum, buffer) => sum + buffer.byteLength, 0);
    const count = this.call<number>("teamSize", { job: this.#job, most: this.most, bytes });
    if (count > 1) {
      const [own = [], ...seats] = connect(count);
      this.recruit(seats);
      const briefing: Briefing = { data, resume: this.alone.result().model };
      for (const port of portsOf(own)) {
        port.postMessage(briefing, port === own.at(-1) ? buffers : []);
      }
      this.#member = new Member(own);
    }
  }
}

/** Follows a leader to the end of its run. The worker is ended afterwards. */
export async function help(call: Call, seat: Seat): Promise<void> {
  const member = new Member(seat);
  const job = await member
    .receive<Briefing>(0)
    .then(({ data, resume }) => call<number>("trainer", { data, options: { resume } }));
  while (await member.step(call, job));
}

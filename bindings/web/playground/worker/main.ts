/** The worker: all of Marlstone runs here, and none of it on the page's thread. */

import { messageOf } from "../../src/errors.js";
import { initSync } from "../../src/marlstone.js";
import type { Progress, Reply, Request, Services } from "../protocol.js";
import { analyse, disassemble, output } from "./analyse.js";
import { complete, hover } from "./language.js";
import { run } from "./run.js";

const services: Services = { analyse, run, output, disassemble, hover, complete };
const report = (progress: Progress) => postMessage({ progress } satisfies Reply);

onmessage = async ({ data: { module, service, question } }: MessageEvent<Request>) => {
  try {
    initSync({ module });
    postMessage({ value: await services[service](question as never, report) } satisfies Reply);
  } catch (thrown) {
    postMessage({ failure: messageOf(thrown) } satisfies Reply);
  }
};

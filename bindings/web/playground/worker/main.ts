/** The worker: all of Marlstone runs here, and none of it on the page's thread. */

import { initSync } from "../../src/marlstone.js";
import type { Reply, Request, Services } from "../protocol.js";
import { analyse } from "./analyse.js";
import { run } from "./run.js";

const services: Services = { analyse, run };

onmessage = async ({ data: { module, service, state } }: MessageEvent<Request>) => {
  try {
    initSync({ module });
    postMessage({ value: await services[service](state) } satisfies Reply);
  } catch (thrown) {
    postMessage({ failure: String(thrown) } satisfies Reply);
  }
};

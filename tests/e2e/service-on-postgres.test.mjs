// The service's tests once more, on the other store.
import { Postgres } from "./support/postgres.mjs";
import { Proofgate } from "./support/proofgate.mjs";

const postgres = await Postgres.start();
Proofgate.database = (await postgres.addDatabase())();
await import("./service.test.mjs");

// Serves Chase with boardgame.io, and keeps the matches in the folder that its argument names.

import { FlatFile, Server } from "boardgame.io/dist/cjs/server.js";
import { chase } from "./game.js";

const server = Server({ games: [chase], db: new FlatFile({ dir: process.argv[2] }), origins: [] });
// `run` hands this to Node's `listen`, which would take a bare port to mean every interface.
const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
console.log(`listening on http://127.0.0.1:${appServer.address().port}`);

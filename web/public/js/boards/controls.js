// Each kind of board's control. It is fetched when a room first holds one, which keeps the first load small.
/** @import { BoardProps } from "client" */
/** @import { Board } from "protocol" */
import { update } from "../session/state.js";
import { styled } from "../ui/later.js";

const STATIONS = "css/stations.css";
/** Called first, so that a board's own stylesheet comes after these. */
const gridded = () =>
  Promise.all(["css/grid.css", "css/boards.css"].map((href) => styled(href, Promise.resolve())));

/** @type {{ [B in Board as B["kind"]]: () => Promise<(props: BoardProps<B>) => unknown> }} */
const SOURCES = {
  Sequence: async () => (await import("./sequence.js")).Sequence,
  Combination: async () => (await import("./combination.js")).Combination,
  Pattern: async () => (await import("./pattern.js")).Pattern,
  Riddle: async () => (await import("./riddle.js")).Riddle,
  Logic: async () => (await import("./logic.js")).Logic,
  Gauges: async () => (await import("./gauges.js")).Gauges,
  Arrow: async () => (await import("./arrow.js")).Arrow,
  Spiral: async () => (await import("./spiral.js")).Spiral,
  Jigsaw: async () => (await import("./jigsaw.js")).Jigsaw,
  Pilot: async () => (await styled(STATIONS, import("./pilot.js"))).Pilot,
  Manual: async () => (await styled(STATIONS, import("./manual.js"))).Manual,
  Oracles: async () => (await styled(STATIONS, import("./oracles.js"))).Oracles,
  CrewGauges: async () => (await styled(STATIONS, import("./boiler.js"))).Boiler,
  Grid: async () => (await styled("css/deduction.css", import("./general-grid.js"))).GeneralGrid,
};

/** @type {Map<Board["kind"], Function | "coming" | "lost">} */
const fetched = new Map();

/**
 * The first call starts the fetch, and the page is redrawn when that ends.
 * @param {Board["kind"]} kind
 */
export function controlFor(kind) {
  if (!fetched.has(kind)) {
    fetched.set(kind, "coming");
    // A kind that this page lacks came with a newer server, and a reload brings it too.
    void Promise.resolve()
      .then(() => Promise.all([gridded(), /** @type {Promise<Function>} */ (SOURCES[kind]())]))
      .then(([, control]) => control)
      .catch(() => /** @type {const} */ ("lost"))
      .then((control) => {
        fetched.set(kind, control);
        update({});
      });
  }
  return fetched.get(kind);
}

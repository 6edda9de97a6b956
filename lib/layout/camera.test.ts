import fc from "fast-check";
import { expect, test } from "vitest";
import { cameraOf, formatCamera, viewpointOf, openingViewpoint, parseCamera, sightOf, ZOOM } from "./camera";
import { bestDirection, boundsOf, DIRECTIONS } from "./geometry";
import { arrange } from "./scene";
import { graphOf, UNFOLDED } from "./testing/graph-of";
import { anyStory, names, Story } from "./testing/stories";

const room = { width: 900, height: 750 };

test("a camera that went through a URL looks at the same point, even one beside the graph", () => {
  const coordinate = fc.integer({ min: -2000, max: 4000 });
  const property = fc.property(
    anyStory,
    fc.constantFrom(...DIRECTIONS),
    coordinate,
    coordinate,
    (story, direction, x, y) => {
      const framing = { scene: arrange(graphOf(story.steps)), direction, room };
      const viewpoint = viewpointOf(framing, parseCamera(formatCamera(cameraOf(framing, { x, y, zoom: 0.8 }))));
      return Math.hypot(viewpoint.x - x, viewpoint.y - y) < 1 && viewpoint.zoom === 0.8;
    },
  );
  fc.assert(property, { seed: 5, numRuns: 50 });
});

test.each(["", ",,,,", "1,2,3", "1.5,0,0,0,1", "-1,0,0,0,1", "0,0,0,0,Infinity"])("'%s' is no camera", (text) => {
  expect(parseCamera(text)).toBeNull();
});

test("a wide lineage runs left to right, and a deep one from top to bottom", () => {
  const directionOf = (story) => bestDirection(arrange(graphOf(story.steps, { open: UNFOLDED })), room);
  expect(directionOf(new Story().delegate("a", ...names("d", 8)))).toBe("right");
  expect(directionOf(new Story().handoff("a", ...names("h", 8)))).toBe("down");
});

test("a lineage too deep to fit opens legibly at its end, with the screen full", () => {
  const scene = arrange(graphOf(new Story().handoff("a", ...names("h", 40)).steps, { open: UNFOLDED }));
  const viewpoint = openingViewpoint({ scene, direction: "down", room }, scene.items.at(-1));
  const [sight, bounds] = [sightOf(viewpoint, room), boundsOf(scene, "down")];
  expect(viewpoint.zoom).toBeGreaterThanOrEqual(ZOOM.legible);
  expect(sight.y + sight.height - (bounds.y + bounds.height)).toSatisfy((margin) => margin > 0 && margin < 50);
});

import { config } from "zod/v4/core";

// The content security policy forbids eval, and the browser would report zod's attempt to use it.
config({ jitless: true });

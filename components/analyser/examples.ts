import mergeWithConflicts from "@/public/examples/merge-with-conflicts.json";
import replicasWithNoSequencer from "@/public/examples/replicas-with-no-sequencer.json";
import resetThatForgetsAPayment from "@/public/examples/reset-that-forgets-a-payment.json";
import soundFork from "@/public/examples/sound-fork.json";

export const EXAMPLES: { name: string; transition: object }[] = [
  { name: "Sound fork", transition: soundFork },
  { name: "Reset that forgets a payment", transition: resetThatForgetsAPayment },
  { name: "Replicas with no sequencer", transition: replicasWithNoSequencer },
  { name: "Merge with conflicts", transition: mergeWithConflicts },
];

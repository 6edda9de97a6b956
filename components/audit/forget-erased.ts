import { useEffect } from "react";
import { toastAfterReload } from "../ui/toast";
import { dropDraftsWith } from "../use-draft";

const CHANNEL = "stemma:erased";

/** Only a reload empties every cache that a page has: its data, its routes and its components' own state. It never resolves. */
export function forgetErased(texts: string[], message: string): Promise<never> {
  dropDraftsWith(texts);
  toastAfterReload(message);
  new BroadcastChannel(CHANNEL).postMessage(null);
  // A creditor's own page has their name in its address.
  const address = new URL(location.href);
  for (const name of ["about", "q"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);
  location.reload();
  return new Promise(() => {});
}

/** This browser's other tabs forget too. */
export function useForgetErased(): void {
  useEffect(() => {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = () => location.reload();
    return () => channel.close();
  }, []);
}

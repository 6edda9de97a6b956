import { useEffect, useState } from "react";

const PAUSE_MS = 200;

/** A text that is being typed, as it was at the last pause. */
export function useSettled<Text extends string | null>(text: Text): Text {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

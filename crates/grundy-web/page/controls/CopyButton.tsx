import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

const SHOWN_FOR = 2500;

interface Props {
  label: string;
  /** What it says for a moment afterwards. */
  done: string;
  failed: string;
  text: () => string;
}

export function CopyButton({ label, done, failed, text }: Props): VNode {
  const [notice, setNotice] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), SHOWN_FOR);
    return () => clearTimeout(timer);
  }, [notice]);
  const copy = async (): Promise<void> => {
    const copied = text();
    try {
      await navigator.clipboard.writeText(copied);
      setNotice(done);
    } catch {
      setNotice(failed);
    }
  };
  return (
    <button aria-live="polite" onClick={() => void copy()}>
      {notice ?? label}
    </button>
  );
}

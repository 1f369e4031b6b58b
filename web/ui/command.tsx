import { useSignal } from "@preact/signals";
import { save, type SavedFile } from "../app/files.ts";
import { Button } from "./controls.tsx";

interface Props {
  text: string;
  /** The files that it reads, where the user may not have them. */
  needs?: readonly (SavedFile | undefined)[];
}

/** The command that does the same work in a terminal, with a button that copies it. */
export function Command({ text, needs = [] }: Props) {
  const copied = useSignal("");
  const copy = async () => {
    if (!isSecureContext) throw new Error("Copying needs HTTPS. Select the command instead.");
    await navigator.clipboard.writeText(text);
    copied.value = text;
  };
  return (
    <div class="command">
      <code>
        {/* Lines break between options, not at their hyphens. */}
        {text.split(/(?<= )(?=-)/).map((part, index) => (
          <span key={index}>{part}</span>
        ))}
      </code>
      {needs.map(
        (file) =>
          file && (
            <Button
              key={file.name}
              kind="quiet"
              icon="download"
              label={`Its input, ${file.name}`}
              onClick={() => save(file)}
            >
              {needs.filter(Boolean).length > 1 ? file.name : "Its input"}
            </Button>
          ),
      )}
      <Button kind="quiet" icon={copied.value === text ? "tick" : "copy"} onClick={copy}>
        {copied.value === text ? "Copied" : "Copy command"}
      </Button>
    </div>
  );
}

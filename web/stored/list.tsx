/** Stored work, each piece with a button that opens it and one that deletes it. */
import { change } from "../app/settings.ts";
import { plural } from "../app/text.ts";
import { Button } from "../ui/controls.tsx";
import { reveal } from "../ui/layout.tsx";
import { remove, stemsFrom, stored, type Work } from "./shelf.ts";
import "./list.css";

const when = ({ time }: Work) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

function open({ view, figure }: Work): void {
  change(view);
  reveal(figure);
}

async function askToRemove({ id, name }: Work): Promise<void> {
  const made = stored.value.filter((other) => stemsFrom(id, other.id) && other.id !== id).length;
  const also = made > 0 ? `, and ${plural(made, "result")} made from it` : "";
  if (confirm(`Delete “${name}” from this browser${also}?`)) await remove(id);
}

/** `tag` is the short text before a name. */
export function WorkList({
  list,
  tag,
}: {
  list: Work[];
  tag?: (work: Work, at: number) => string;
}) {
  return (
    <ul class="work">
      {list.map((work, at) => (
        <li key={work.id}>
          <span class="note">{tag?.(work, at)}</span>
          <span>
            <span class="name">{work.name}</span>{" "}
            <span class="note">{work.detail ?? when(work)}</span>
          </span>
          <Button kind="quiet" label={`Open ${work.name}`} onClick={() => open(work)}>
            Open
          </Button>
          <Button
            kind="quiet"
            icon="close"
            label={`Delete ${work.name}`}
            onClick={() => askToRemove(work)}
          />
        </li>
      ))}
    </ul>
  );
}

export function Stored() {
  return (
    <div id="stored">
      <h2>Stored in this browser</h2>
      {stored.value.length === 0 ? (
        <p>Nothing yet.</p>
      ) : (
        <WorkList list={stored.value} tag={({ kind }) => kind} />
      )}
    </div>
  );
}

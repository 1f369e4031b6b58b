/** A question about the user's files, with a control for each answer. */
import { Button } from "../ui/controls.tsx";
import { answer } from "./data-set.ts";
import type { Question } from "./question.ts";

function Typed({ option, hint }: { option: string; hint: string }) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    answer(option, (event.target as HTMLFormElement).querySelector("input")!.value);
  };
  return (
    <form class="buttons" onSubmit={submit}>
      <label>
        --{option} <input type="text" required size={8} placeholder={hint} />
      </label>
      <button class="button">Open</button>
    </form>
  );
}

export function Asking({ text, choices }: Question) {
  return (
    <div class="question" role="group" aria-label="A question about these files">
      <p>{text}</p>
      <div class="buttons">
        {choices.map(([option, value], index) =>
          value !== true && /^[A-Z]+$/.test(value) ? (
            <Typed key={index} option={option} hint={value} />
          ) : (
            <Button key={index} onClick={() => answer(option, value)}>
              --{option} {value}
            </Button>
          ),
        )}
      </div>
    </div>
  );
}

/** A question about the user's files, and other ways to read those that are open. */
import { settings } from "../app/settings.ts";
import { Button } from "../ui/controls.tsx";
import { ownSets, type Question, question } from "./own-files.ts";
import { type Choice, isChosen, isTyped, withChoice } from "./question.ts";

const spelt = ([option, value]: Choice) => `--${option} ${value}`.trim();

function Typed({ choice: [option, hint], answer }: { choice: Choice; answer: Question["answer"] }) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void answer([option, (event.target as HTMLFormElement).querySelector("input")!.value]);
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

export function Asking() {
  if (!question.value) return null;
  const { text, choices, answer } = question.value;
  return (
    <div class="question" role="group" aria-label="A question about these files">
      <p>{text}</p>
      <div class="buttons">
        {choices.map((choice, index) =>
          isTyped(choice) ? (
            <Typed key={index} choice={choice} answer={answer} />
          ) : (
            <Button key={index} onClick={() => answer(choice)}>
              {spelt(choice)}
            </Button>
          ),
        )}
        <Button kind="quiet" onClick={() => (question.value = undefined)}>
          Do not open
        </Button>
      </div>
    </div>
  );
}

export function OtherReadings() {
  const { data, answers } = settings;
  const choices = ownSets.find(data.value)?.facts?.choices ?? [];
  if (choices.length === 0) return null;
  return (
    <div class="buttons" role="group" aria-label="Other ways to read these files">
      <span class="note">Read it with</span>
      {choices.map((choice) => (
        <Button
          key={spelt(choice)}
          pressed={isChosen(answers.value, choice)}
          onClick={() => (answers.value = withChoice(answers.value, choice))}
        >
          {spelt(choice)}
        </Button>
      ))}
    </div>
  );
}

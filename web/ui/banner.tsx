import { activity, dismiss, failures } from "../app/failures.ts";
import { Button } from "./controls.tsx";

export function Banner() {
  return (
    <div class="banner">
      <div role="status">{activity.value && <p>{activity.value}</p>}</div>
      <div role="alert">
        {failures.value.map(({ message }) => (
          <div key={message}>
            <p>{message}</p>
            <Button kind="quiet" icon="close" label="Dismiss" onClick={() => dismiss(message)} />
          </div>
        ))}
      </div>
    </div>
  );
}

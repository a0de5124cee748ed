import { useEffect, useState } from "preact/hooks";
import { Icon } from "./icon";

interface FieldProps {
  label: string;
  placeholder: string;
  search: string;
}

/** It follows `search`, as on Back, and otherwise keeps what is typed. */
export function SearchField({ label, placeholder, search }: FieldProps) {
  const [typed, setTyped] = useState(search);
  useEffect(() => setTyped(search), [search]);
  return (
    <>
      <Icon name="search" />
      <input name="search" type="search" aria-label={label} placeholder={placeholder} value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
    </>
  );
}

export function SearchForm({ of, onFind, ...field }: FieldProps & { of: string; onFind: (search: string) => void }) {
  const find = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    onFind((new FormData(event.currentTarget).get("search") as string).trim());
  };
  return <form role="search" aria-label={of} class="find" onSubmit={find}><SearchField {...field} /></form>;
}

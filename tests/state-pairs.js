/** A state's keys and values. Those of its pin are listed singly, since a pin too gains any control added later. */
export const pairsOf = (state) =>
  [...new URLSearchParams(state)].flatMap(([key, value]) =>
    key === 'pin' ? [['pin'], ...pairsOf(value).map((pair) => ['pin', ...pair])] : [[key, value]],
  );

import { traced } from '../../../catalog/index.ts';
import { counted } from '../../../units.ts';
import { defineFigure } from '../../figure.ts';
import { ONE_RAIL, ranksPerNode, smallMessages } from '../rails.ts';

const CALLS = { allToAll: 'MPI_Alltoall', barrier: 'MPI_Barrier, node-aware' };

export default defineFigure({
  title: 'Which messages leave the node?',
  caption:
    'Four nodes, with a dot for each rank. Each line is a message from a rank of the first node: blue through its adapter, and grey through its memory. In the barrier, nodes pass on what they hear, so each need not reach all.',
  credit: 'The messages are those of a simulated run.',
  question: 'All the ranks take part in both calls. How many messages does each give the adapter?',
  controls: { ranks: ranksPerNode },

  async compute({ ranks }, run) {
    const ids = ['allToAll', 'barrier'] as const;
    const results = await run(
      ids.map((id) => traced(smallMessages(id, { ...ONE_RAIL, ranksPerNode: ranks }), { part: 'adapter-out' })),
    );
    return ids.map((id, index) => {
      const sent = results[index].trace!.flights.filter(({ from }) => from < ranks);
      return {
        id,
        call: CALLS[id],
        inside: sent.filter(({ to }) => to < ranks),
        leaving: sent.filter(({ to }) => to >= ranks),
      };
    });
  },

  summary: ([allToAll, barrier]) =>
    `The all-to-all sends ${counted(allToAll.leaving.length, 'messages')} through each node's adapter, and the barrier sends ${barrier.leaving.length}.`,

  table: (calls) => ({
    columns: ['Call', 'Messages through the adapter', 'Messages through memory'],
    rows: calls.map(({ call, leaving, inside }) => [call, leaving.length, inside.length]),
  }),

  numbers: (calls) => Object.fromEntries(calls.map(({ id, leaving }) => [id, `${leaving.length}`])),
});

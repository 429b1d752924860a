import { greatest, mean } from 'd3-array';

/** Which squares of a grid belong to a region, by row and then by column. */
export type Region = boolean[][];

/** An SVG path round a region, in a grid whose lines lie at `x` and `y`. */
export function outline(region: Region, x: (column: number) => number, y: (row: number) => number): string {
  const edges = region.flatMap((squares, row) =>
    squares.flatMap((inside, column) => {
      if (!inside) return [];
      const [x0, x1, y0, y1] = [x(column), x(column + 1), y(row), y(row + 1)];
      return [
        !region[row - 1]?.[column] && `M${x0},${y0}H${x1}`,
        !region[row + 1]?.[column] && `M${x0},${y1}H${x1}`,
        !squares[column - 1] && `M${x0},${y0}V${y1}`,
        !squares[column + 1] && `M${x1},${y0}V${y1}`,
      ];
    }),
  );
  return edges.filter(Boolean).join('');
}

/** Where to write a region's name: the middle of a run of at least `least` squares, long and near its middle row. */
export function labelPlace(region: Region, least: number): { row: number; column: number } | undefined {
  const runs = region.flatMap((squares, row) =>
    squares.flatMap((inside, first) => {
      if (!inside || squares[first - 1]) return [];
      const length = [...squares, false].indexOf(false, first) - first;
      return length >= least ? [{ row, column: first + length / 2, length }] : [];
    }),
  );
  const middle = mean(runs, ({ row }) => row)!;
  return greatest(runs, ({ row, length }) => length - Math.abs(row - middle) / 2);
}

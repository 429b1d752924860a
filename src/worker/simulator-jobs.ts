import { type Result, type Scenario, Simulation } from '../sim/index.ts';

const EVENTS_PER_STEP = 4096;

export const SIMULATOR_JOBS = {
  *simulate(scenarios: Scenario[]): Generator<number, Result[]> {
    const results: Result[] = [];
    for (const scenario of scenarios) {
      const simulation = new Simulation(scenario);
      let result: Result | undefined;
      while (!(result = simulation.advance(EVENTS_PER_STEP))) {
        yield (results.length + simulation.progress) / scenarios.length;
      }
      results.push(result);
      if (results.length < scenarios.length) yield results.length / scenarios.length;
    }
    return results;
  },
};

"""How often the report's intervals hold the truth, and how often luck gets a group a warning:
python -m tests.benchmarks.report_coverage
"""

from tests.predictions.simulated_reports import World, coverage, false_warnings, one_model, paired

ROUNDS = 1000
WORLDS = {
    "two classes, AUC 0.86": (World(), (120, 500)),
    "two classes, AUC 0.98": (World(skill=3), (120, 1000)),
    "two classes, 5% positive": (World(prevalence=0.05, skill=1.8), (700, 3000)),
    "three classes": (World("multiclass"), (150,)),
    "normal errors": (World("regression"), (30, 150)),
    "heavy tails": (World("regression", heavy_tails=True), (30, 150, 5000)),
    "clusters, AUC 0.86": (World(cluster_size=10), (12, 30, 100)),
    "clusters, AUC 0.98": (World(cluster_size=10, skill=3), (30, 100)),
    "clusters, three classes": (World("multiclass", 10), (35,)),
    "clusters, normal errors": (World("regression", 10), (20, 100)),
    "clusters, heavy tails": (World("regression", 10, heavy_tails=True), (20, 100)),
}
GROUPS_AND_ROUNDS = ((2, 200), (20, 200), (100, 60))
GROUPED = {
    "two classes": (World(), 5000),
    "three classes": (World("multiclass"), 5000),
    "heavy tails": (World("regression", heavy_tails=True), 5000),
    "clusters": (World(cluster_size=10), 1500),
}


def extremes(held):
    lowest = min(held, key=held.get)
    return f"{held[lowest]:.0%} ({lowest}) to {max(held.values()):.0%}"


if __name__ == "__main__":
    print(f"{'':<26}{'units':>6}  {'one model':<36}a difference")
    for name, (world, sizes) in WORLDS.items():
        for units in sizes:
            one, two = (extremes(coverage(m, world, units, ROUNDS)) for m in (one_model, paired))
            print(f"{name:<26}{units:>6}  {one:<36}{two}", flush=True)
    print("False warnings with 2, 20 and 100 groups")
    for name, (world, units) in GROUPED.items():
        rates = (false_warnings(world, units, *each) for each in GROUPS_AND_ROUNDS)
        print(f"{name:<26}", *(f"{rate:6.1%}" for rate in rates), flush=True)

// One unit's condition: its best officers, its morale and its losses.
#include "core/battle/san9_fight.h"

void st_unit_muster(Unit *unit) {
    UnitBest best = {0};
    for (int i = 0; i < unit->setup->officer_count; i++) {
        const st_san9_officer *officer = &unit->setup->officers[i];
        if (stands(unit, i)) {
            best.leadership = max64(best.leadership, officer->leadership);
            best.intelligence = max64(best.intelligence, officer->intelligence);
            best.proficiency = max64(best.proficiency, proficiency_of(unit, i));
            best.instructed |= officer->instructed;
            best.trap_guard |= officer->trap_guard;
            best.learned |= officer->learned || officer->instructed || officer->trap_guard;
        }
    }
    unit->best = best;
}

// Only a fall in morale routs a unit, so one that sets out with none still fights in order.
void st_unit_shift_morale(const Fight *fight, Unit *unit, int64_t change) {
    st_army *army = unit->army;
    army->morale = (int32_t)max64(0, min64(100, army->morale + change));
    army->routed = (army->routed || change < 0) && army->morale <= fight->battle->rout_morale;
}

int32_t st_unit_strike_down(Fight *fight, Unit *striker, int64_t damage) {
    Unit *target = enemy_of(fight, striker);
    const int32_t losses = (int32_t)min64(damage, target->army->troops);
    const int32_t wounded =
        (int32_t)st_san9_wounded(working(striker->recorder, "san9.wounded", ST_NOBODY), losses,
                                 is_garrison(target), has_trait(target, ST_TRAIT_SQUARE));
    target->army->troops -= losses;
    target->army->wounded += wounded;
    target->army->dead += losses - wounded;
    return losses;
}

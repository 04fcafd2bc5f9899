// The parameters and the source that San9's entries share.
#ifndef CORE_SAN9_PARAMS_H
#define CORE_SAN9_PARAMS_H

#include <sandtable/san9.h>

#include "core/formula/entry.h"

#define POST(section)                                                                                        \
    .source = {"优化伴侣's 2013 forum post, §" #section, "优化伴侣 2013 年的论坛帖，§" #section}

#define ABILITY(id, en, zh, start) INTEGER(id, en, zh, 0, 125, start)
#define LEADERSHIP ABILITY("leadership", "Leadership", "统率", 90)
#define WAR ABILITY("war", "War", "武力", 90)
#define INTELLIGENCE ABILITY("intelligence", "Intelligence", "智力", 90)
#define POLITICS ABILITY("politics", "Politics", "政治", 80)
#define TARGET_LEADERSHIP ABILITY("target_leadership", "Target's leadership", "目标统率", 75)
#define TARGET_INTELLIGENCE ABILITY("target_intelligence", "Target's intelligence", "目标智力", 75)

#define SOLDIERS(id, en, zh, start) WIDE_INTEGER(id, en, zh, 500000, 60000, start)
#define TROOPS SOLDIERS("troops", "Troops", "兵力", 20000)
#define TARGET_TROOPS SOLDIERS("target_troops", "Target's troops", "目标兵力", 20000)

#define PROFICIENCY INTEGER("proficiency", "Proficiency", "熟练度", 0, 1500, 500)
#define TARGET_PROFICIENCY INTEGER("target_proficiency", "Target's proficiency", "目标熟练度", 0, 1500, 800)
#define MORALE INTEGER("morale", "Morale", "士气", 0, 100, 100)
#define HONOR INTEGER("honor", "Target's honour", "目标情义", 0, 15, 7)
#define DURABILITY(start) WIDE_INTEGER("durability", "Durability", "耐久", 10000, 1000, start)
#define DAMAGE(id, en, zh, start) WIDE_INTEGER(id, en, zh, 1000000, 5000, start)
#define AI_STRENGTH INTEGER("ai_strength", "AI strength", "电脑强度", 0, 200, 0)
#define SQUARE FLAG("square", "Target in Square", "目标为方圆阵")
#define INSTRUCTED FLAG("instructed", "Target instructed", "目标有教论")

static inline int64_t executed(int64_t ability) {
    return st_san9_execution(NULL, ability);
}

#endif

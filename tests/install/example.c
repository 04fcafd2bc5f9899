#include <sandtable/sanzhan.h>

#include <stdio.h>

int main(void) {
    st_sanzhan_hit hit = st_sanzhan_hit_make(10000, 100, 100);
    hit.model = ST_MODEL_MEASURED;
    printf("%.0f\n", st_sanzhan_damage(NULL, &hit)); // with no dice, the middle roll: 477
    return 0;
}

<script setup>
import Search from '../../../shared/Search.vue'
import { loadBirds } from '../../../shared/view.js'

const isHome = !useRoute().params.name
const locked = ref(false)
onUnmounted(useRouter().beforeEach(() => !locked.value))
const { data: loadedAt, refresh } = await useAsyncData('birds', loadBirds)
</script>

<template>
  <Search
    v-model:locked="locked"
    :name="isHome ? 'Home' : 'About'"
    :away="isHome ? '/about#?q=hawk' : '/'"
    :loaded-at="loadedAt"
    @refresh="refresh()"
  />
</template>

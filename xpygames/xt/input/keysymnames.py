"""The names of the keysyms that python-xlib lacks."""

# A number is the keysym of the name after it. Each further name has the next keysym.
_RUNS = """
0xD8 Oslash 0xF8 ooblique 0x6AD Ukrainian_ghe_with_upturn 0x6BD Ukrainian_GHE_WITH_UPTURN 0x7A5
Greek_IOTAdieresis 0xAD5 permille 0x13BC OE oe Ydiaeresis 0x20AC EuroSign 0xFE11 ISO_Level5_Shift
ISO_Level5_Latch ISO_Level5_Lock 0xFE53 dead_perispomeni 0xFE61 dead_hook dead_horn dead_stroke
dead_abovecomma dead_abovereversedcomma dead_doublegrave dead_belowring dead_belowmacron
dead_belowcircumflex dead_belowtilde dead_belowbreve dead_belowdiaeresis dead_invertedbreve
dead_belowcomma dead_currency 0xFE64 dead_psili dead_dasia 0xFE80 dead_a dead_A dead_e dead_E dead_i
dead_I dead_o dead_O dead_u dead_U dead_small_schwa dead_capital_schwa dead_greek 0xFE90
dead_lowline dead_aboveverticalline dead_belowverticalline dead_longsolidusoverlay 0xFEA0 ch Ch CH
c_h C_h C_H 0xFF37 Codeinput 0xFF37 Kanji_Bangou 0xFFF1 braille_dot_1 braille_dot_2 braille_dot_3
braille_dot_4 braille_dot_5 braille_dot_6 braille_dot_7 braille_dot_8 braille_dot_9 braille_dot_10
0xFFFFFF VoidSymbol 0x100012C Ibreve ibreve 0x1000174 Wcircumflex wcircumflex Ycircumflex
ycircumflex 0x100018F SCHWA 0x100019F Obarred Ohorn ohorn 0x10001AF Uhorn uhorn 0x10001B5 Zstroke
zstroke EZH 0x10001D1 Ocaron ocaron 0x10001E6 Gcaron gcaron 0x1000259 schwa 0x1000275 obarred
0x1000292 ezh 0x1000300 combining_grave combining_acute 0x1000303 combining_tilde 0x1000309
combining_hook 0x1000323 combining_belowdot 0x1000492 Cyrillic_GHE_bar Cyrillic_ghe_bar 0x1000496
Cyrillic_ZHE_descender Cyrillic_zhe_descender 0x100049A Cyrillic_KA_descender Cyrillic_ka_descender
Cyrillic_KA_vertstroke Cyrillic_ka_vertstroke 0x10004A2 Cyrillic_EN_descender Cyrillic_en_descender
0x10004AE Cyrillic_U_straight Cyrillic_u_straight Cyrillic_U_straight_bar Cyrillic_u_straight_bar
Cyrillic_HA_descender Cyrillic_ha_descender 0x10004B6 Cyrillic_CHE_descender Cyrillic_che_descender
Cyrillic_CHE_vertstroke Cyrillic_che_vertstroke Cyrillic_SHHA Cyrillic_shha 0x10004D8 Cyrillic_SCHWA
Cyrillic_schwa 0x10004E2 Cyrillic_I_macron Cyrillic_i_macron 0x10004E8 Cyrillic_O_bar Cyrillic_o_bar
0x10004EE Cyrillic_U_macron Cyrillic_u_macron 0x1000531 Armenian_AYB Armenian_BEN Armenian_GIM
Armenian_DA Armenian_YECH Armenian_ZA Armenian_E Armenian_AT Armenian_TO Armenian_ZHE Armenian_INI
Armenian_LYUN Armenian_KHE Armenian_TSA Armenian_KEN Armenian_HO Armenian_DZA Armenian_GHAT
Armenian_TCHE Armenian_MEN Armenian_HI Armenian_NU Armenian_SHA Armenian_VO Armenian_CHA Armenian_PE
Armenian_JE Armenian_RA Armenian_SE Armenian_VEV Armenian_TYUN Armenian_RE Armenian_TSO
Armenian_VYUN Armenian_PYUR Armenian_KE Armenian_O Armenian_FE 0x100055A Armenian_apostrophe
Armenian_accent Armenian_amanak Armenian_but Armenian_paruyk 0x100055B Armenian_shesht
Armenian_exclam Armenian_separation_mark Armenian_question 0x1000561 Armenian_ayb Armenian_ben
Armenian_gim Armenian_da Armenian_yech Armenian_za Armenian_e Armenian_at Armenian_to Armenian_zhe
Armenian_ini Armenian_lyun Armenian_khe Armenian_tsa Armenian_ken Armenian_ho Armenian_dza
Armenian_ghat Armenian_tche Armenian_men Armenian_hi Armenian_nu Armenian_sha Armenian_vo
Armenian_cha Armenian_pe Armenian_je Armenian_ra Armenian_se Armenian_vev Armenian_tyun Armenian_re
Armenian_tso Armenian_vyun Armenian_pyur Armenian_ke Armenian_o Armenian_fe Armenian_ligature_ew
0x1000589 Armenian_full_stop Armenian_hyphen 0x1000589 Armenian_verjaket Armenian_yentamna 0x1000653
Arabic_madda_above Arabic_hamza_above Arabic_hamza_below 0x1000660 Arabic_0 Arabic_1 Arabic_2
Arabic_3 Arabic_4 Arabic_5 Arabic_6 Arabic_7 Arabic_8 Arabic_9 Arabic_percent 0x1000670
Arabic_superscript_alef 0x1000679 Arabic_tteh 0x100067E Arabic_peh 0x1000686 Arabic_tcheh 0x1000688
Arabic_ddal 0x1000691 Arabic_rreh 0x1000698 Arabic_jeh 0x10006A4 Arabic_veh 0x10006A9 Arabic_keheh
0x10006AF Arabic_gaf 0x10006BA Arabic_noon_ghunna 0x10006BE Arabic_heh_doachashmee 0x10006C1
Arabic_heh_goal 0x10006CC Arabic_farsi_yeh 0x10006CC Farsi_yeh 0x10006D2 Arabic_yeh_baree 0x10006D4
Arabic_fullstop 0x10006F0 Farsi_0 Farsi_1 Farsi_2 Farsi_3 Farsi_4 Farsi_5 Farsi_6 Farsi_7 Farsi_8
Farsi_9 0x1000D82 Sinh_ng Sinh_h2 0x1000D85 Sinh_a Sinh_aa Sinh_ae Sinh_aee Sinh_i Sinh_ii Sinh_u
Sinh_uu Sinh_ri Sinh_rii Sinh_lu Sinh_luu Sinh_e Sinh_ee Sinh_ai Sinh_o Sinh_oo Sinh_au 0x1000D9A
Sinh_ka Sinh_kha Sinh_ga Sinh_gha Sinh_ng2 Sinh_nga Sinh_ca Sinh_cha Sinh_ja Sinh_jha Sinh_nya
Sinh_jnya Sinh_nja Sinh_tta Sinh_ttha Sinh_dda Sinh_ddha Sinh_nna Sinh_ndda Sinh_tha Sinh_thha
Sinh_dha Sinh_dhha Sinh_na 0x1000DB3 Sinh_ndha Sinh_pa Sinh_pha Sinh_ba Sinh_bha Sinh_ma Sinh_mba
Sinh_ya Sinh_ra 0x1000DBD Sinh_la 0x1000DC0 Sinh_va Sinh_sha Sinh_ssha Sinh_sa Sinh_ha Sinh_lla
Sinh_fa 0x1000DCA Sinh_al 0x1000DCF Sinh_aa2 Sinh_ae2 Sinh_aee2 Sinh_i2 Sinh_ii2 Sinh_u2 0x1000DD6
Sinh_uu2 0x1000DD8 Sinh_ru2 Sinh_e2 Sinh_ee2 Sinh_ai2 Sinh_o2 Sinh_oo2 Sinh_au2 Sinh_lu2 0x1000DF2
Sinh_ruu2 Sinh_luu2 Sinh_kunddaliya 0x10010D0 Georgian_an Georgian_ban Georgian_gan Georgian_don
Georgian_en Georgian_vin Georgian_zen Georgian_tan Georgian_in Georgian_kan Georgian_las
Georgian_man Georgian_nar Georgian_on Georgian_par Georgian_zhar Georgian_rae Georgian_san
Georgian_tar Georgian_un Georgian_phar Georgian_khar Georgian_ghan Georgian_qar Georgian_shin
Georgian_chin Georgian_can Georgian_jil Georgian_cil Georgian_char Georgian_xan Georgian_jhan
Georgian_hae Georgian_he Georgian_hie Georgian_we Georgian_har Georgian_hoe Georgian_fi 0x1001E02
Babovedot babovedot 0x1001E0A Dabovedot dabovedot 0x1001E1E Fabovedot fabovedot 0x1001E36 Lbelowdot
lbelowdot 0x1001E40 Mabovedot mabovedot 0x1001E56 Pabovedot pabovedot 0x1001E60 Sabovedot sabovedot
0x1001E6A Tabovedot tabovedot 0x1001E80 Wgrave wgrave Wacute wacute Wdiaeresis wdiaeresis 0x1001E8A
Xabovedot xabovedot 0x1001EA0 Abelowdot abelowdot Ahook ahook Acircumflexacute acircumflexacute
Acircumflexgrave acircumflexgrave Acircumflexhook acircumflexhook Acircumflextilde acircumflextilde
Acircumflexbelowdot acircumflexbelowdot Abreveacute abreveacute Abrevegrave abrevegrave Abrevehook
abrevehook Abrevetilde abrevetilde Abrevebelowdot abrevebelowdot Ebelowdot ebelowdot Ehook ehook
Etilde etilde Ecircumflexacute ecircumflexacute Ecircumflexgrave ecircumflexgrave Ecircumflexhook
ecircumflexhook Ecircumflextilde ecircumflextilde Ecircumflexbelowdot ecircumflexbelowdot Ihook
ihook Ibelowdot ibelowdot Obelowdot obelowdot Ohook ohook Ocircumflexacute ocircumflexacute
Ocircumflexgrave ocircumflexgrave Ocircumflexhook ocircumflexhook Ocircumflextilde ocircumflextilde
Ocircumflexbelowdot ocircumflexbelowdot Ohornacute ohornacute Ohorngrave ohorngrave Ohornhook
ohornhook Ohorntilde ohorntilde Ohornbelowdot ohornbelowdot Ubelowdot ubelowdot Uhook uhook
Uhornacute uhornacute Uhorngrave uhorngrave Uhornhook uhornhook Uhorntilde uhorntilde Uhornbelowdot
uhornbelowdot Ygrave ygrave Ybelowdot ybelowdot Yhook yhook Ytilde ytilde 0x1002070 zerosuperior
0x1002074 foursuperior fivesuperior sixsuperior sevensuperior eightsuperior ninesuperior 0x1002080
zerosubscript onesubscript twosubscript threesubscript foursubscript fivesubscript sixsubscript
sevensubscript eightsubscript ninesubscript 0x10020A0 EcuSign ColonSign CruzeiroSign FFrancSign
LiraSign MillSign NairaSign PesetaSign RupeeSign WonSign NewSheqelSign DongSign 0x1002202
partdifferential 0x1002205 emptyset 0x1002208 elementof notelementof 0x100220B containsas 0x100221A
squareroot cuberoot fourthroot 0x100222C dintegral tintegral 0x1002235 because 0x1002247 notapproxeq
approxeq 0x1002262 notidentical stricteq 0x1002800 braille_blank
"""
_BRAILLE_BLANK = 0x1002800


def _numbered() -> dict[str, int]:
    keysyms, keysym = {}, 0
    for word in _RUNS.split():
        if word.startswith("0x"):
            keysym = int(word, 16)
        else:
            keysyms[word] = keysym
            keysym += 1
    for bits in range(1, 256):
        dots = "".join(str(bit + 1) for bit in range(8) if bits >> bit & 1)
        keysyms[f"braille_dots_{dots}"] = _BRAILLE_BLANK + bits
    return keysyms


KEYSYM_OF = _numbered()
